import type { Metadata } from "next";
import { Logo } from "@/app/_ui/logo";
import { WithCode } from "@/app/_ui/with-code";
import { openApiDocument } from "@/lib/openapi/document";
import { Fields } from "./fields";
import { OperationRow } from "./operation";

export const metadata: Metadata = { title: "API reference · Keepboth" };

const heading = "mt-12 font-semibold text-xl tracking-tight";
const link = "rounded-md border px-2.5 py-1 hover:bg-hover";

export default function ReferencePage() {
  const { info, tags, paths, components } = openApiDocument();
  const calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  // A request's fields are shown with its call.
  const answers = Object.entries(components.schemas).filter(([name]) => !name.endsWith("Request"));
  return (
    <main className="wrap-anywhere mx-auto max-w-3xl px-4 py-12 sm:px-6">
      <a href="/" className="inline-flex rounded-md">
        <Logo />
      </a>
      <h1 className="mt-10 font-semibold text-3xl tracking-tight">API reference</h1>
      <p className="mt-4 text-base leading-relaxed">
        <WithCode text={info.description} />
      </p>
      <nav aria-label="Sections" className="mt-6 flex flex-wrap gap-2">
        {[...tags.map(({ name }) => name), "Types"].map((name) => (
          <a key={name} href={`#${name}`} className={link}>
            {name}
          </a>
        ))}
        <a href="/openapi.json" className={link}>
          openapi.json
        </a>
      </nav>
      {tags.map(({ name, description }) => (
        <section key={name}>
          <h2 id={name} className={heading}>
            {name}
          </h2>
          <p className="mt-1 text-muted">
            <WithCode text={description} />
          </p>
          <div className="mt-4 overflow-hidden rounded-lg border">
            {calls
              .filter(({ operation }) => operation.tags.includes(name))
              .map((call) => (
                <OperationRow key={call.operation.operationId} {...call} schemas={components.schemas} />
              ))}
          </div>
        </section>
      ))}
      <h2 id="Types" className={heading}>
        Types
      </h2>
      {answers.map(([name, schema]) => (
        <section key={name} id={name} className="mt-4 rounded-lg border px-4 py-3 target:border-accent">
          <h3 className="font-semibold text-base">{name}</h3>
          <Fields schema={schema} />
        </section>
      ))}
    </main>
  );
}
