import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { WithCode } from "@/app/_ui/with-code";
import type { DescribedOperation, DescribedResponse } from "@/lib/openapi/operation";
import type { JsonSchema } from "@/lib/openapi/schemas";
import { Field, Fields, TypeName } from "./fields";

const colours: Record<string, string> = {
  get: "bg-success-soft text-success",
  head: "bg-success-soft text-success",
  post: "bg-accent-soft text-accent",
  delete: "bg-danger-soft text-danger",
};

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <div>
    <h3 className="font-semibold text-muted text-xs uppercase tracking-wide">{title}</h3>
    {children}
  </div>
);

function Answer({ status, response }: { status: string; response: DescribedResponse }) {
  const problem = /^`\/problems\/(.*?)`/.exec(response.description)?.[1];
  const headers = Object.keys(response.headers);
  return (
    <li className="flex flex-wrap gap-x-3 py-1">
      <code className="font-semibold">{status}</code>
      {problem ? (
        <a href={`/problems/${problem}`} className="underline underline-offset-2">
          {problem}
        </a>
      ) : (
        response.description
      )}
      {Object.entries(response.content ?? {}).map(([media, { schema }]) => (
        <span key={media}>{media.includes("json") ? <TypeName schema={schema} /> : <code>{media}</code>}</span>
      ))}
      {headers.length > 0 && <span className="text-muted">with {headers.join(", ")}</span>}
    </li>
  );
}

interface Props {
  method: string;
  path: string;
  operation: DescribedOperation;
  schemas: Record<string, JsonSchema>;
}

export function OperationRow({ method, path, operation, schemas }: Props) {
  const { operationId, summary, description, security, parameters, requestBody, responses } = operation;
  const body = schemas[requestBody?.content["application/json"]?.schema.$ref?.split("/").at(-1) ?? ""];
  return (
    <details id={operationId} className="group border-t first:border-t-0">
      <summary className="relative flex cursor-pointer flex-wrap items-baseline gap-x-3 gap-y-1 py-2.5 pr-9 pl-3 -outline-offset-2 hover:bg-panel">
        <span
          className={`w-16 rounded py-0.5 text-center font-mono font-semibold text-xs ${colours[method] ?? "bg-warning-soft text-warning"}`}
        >
          {method.toUpperCase()}
        </span>
        <code className="font-medium">{path}</code>
        <span className="basis-full text-muted sm:basis-auto">{summary}</span>
        <ChevronDown className="absolute top-3 right-3 text-muted group-open:rotate-180" />
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-4">
        {(description || security) && (
          <p>
            <WithCode text={description} />{" "}
            {security && (security.length > 0 ? "Needs a session; a token will not do." : "Needs no sign-in.")}
          </p>
        )}
        {parameters.length > 0 && (
          <Part title="Parameters">
            <ul>
              {parameters.map((parameter) => (
                <Field
                  key={parameter.name}
                  {...parameter}
                  note={parameter.in + (parameter.required ? "" : ", optional")}
                />
              ))}
            </ul>
          </Part>
        )}
        {body && (
          <Part title="JSON body">
            <Fields schema={body} />
          </Part>
        )}
        {requestBody && !body && <Part title="Body">The file’s bytes</Part>}
        <Part title="Answers">
          <ul>
            {Object.entries(responses).map(([status, response]) => (
              <Answer key={status} status={status} response={response} />
            ))}
          </ul>
        </Part>
      </div>
    </details>
  );
}
