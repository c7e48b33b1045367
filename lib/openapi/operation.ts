import type { z } from "zod";
import { limits } from "@/lib/contract/limits";
import { type ProblemName, problems, problemType } from "@/lib/contract/problems";
import { type JsonSchema, queryParameters, refTo, type SchemaName } from "./schemas";

/** What is particular to one route and method. The headers and problems that follow from it are added here. */
export interface Operation {
  id: string;
  call: `${"GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  summary: string;
  description?: string;
  /** By default, anyone with a session or a token. */
  caller?: "anyone" | "session";
  query?: z.ZodObject;
  headers?: (keyof typeof requestHeaders)[];
  ifMatch?: "required" | "optional";
  body?: SchemaName;
  bodyIsOptional?: true;
  status?: 201;
  answer?: SchemaName;
  /** The media type of an answer that is not JSON. */
  media?: string;
  sends?: (keyof typeof responseHeaders)[];
  /** More problems than every request can get, each with the shapes that it takes. */
  problems?: Partial<Record<ProblemName, SchemaName[]>>;
}

const requestHeaders = {
  "If-None-Match": "Tags that you hold, or `*`. A match gives 304",
  "Idempotency-Key": `Up to ${limits.idempotencyKeyCharacters} characters. For ${limits.idempotencyHours} hours, a resend of a write that succeeded gets the first answer`,
  "Last-Event-ID": "The id of the last event that you handled; it takes the place of `cursor`",
};

const responseHeaders = {
  ETag: "The tag that `If-Match` and `If-None-Match` take",
  Location: "The path of the new item",
  "Content-Disposition": "The file's name",
  "Set-Cookie": "The session cookie",
  "Retry-After": "Seconds to wait",
  "WWW-Authenticate": "The Bearer scheme",
};

const text: JsonSchema = { type: "string" };
const counted: JsonSchema = { type: "integer", format: "int64", minimum: 1 };

const describeHeaders = (names: (keyof typeof responseHeaders)[] = []) =>
  Object.fromEntries(names.map((name) => [name, { description: responseHeaders[name], required: true, schema: text }]));

function pathParameters(path: string) {
  const isOfRecord = /^\/(people|links|tokens)\//.test(path);
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    description: name === "editor" ? "An id that you choose: 1 to 64 letters, digits or hyphens" : undefined,
    schema: isOfRecord || name === "editor" ? text : counted,
  }));
}

function headerParameters({ headers = [], ifMatch }: Operation) {
  const header = (name: string, description: string, required = false) => ({
    name,
    in: "header",
    required,
    description,
    schema: text,
  });
  const guard = "The `etag` that you read, with its quotes. Also a list of tags or, for admins, `*`";
  return [
    ...(ifMatch ? [header("If-Match", guard, ifMatch === "required")] : []),
    ...headers.map((name) => header(name, requestHeaders[name])),
  ];
}

function problemsOf(operation: Operation, method: string, path: string) {
  const isWrite = method !== "GET" && method !== "HEAD";
  const hasKey = operation.headers?.includes("Idempotency-Key");
  const applies: Partial<Record<ProblemName, unknown>> = {
    "invalid-request": operation.body || operation.query || hasKey || path.includes("{editor}"),
    unauthenticated: operation.caller !== "anyone",
    forbidden: path !== "/health",
    "not-found": path.includes("{"),
    "request-timeout": operation.body || hasKey,
    "too-large": operation.body || hasKey,
    "other-workspace": operation.caller !== "anyone",
    "idempotency-key-reused": hasKey,
    "precondition-required": operation.ifMatch === "required",
    "too-many-requests": isWrite,
    "internal-error": true,
    unavailable: true,
  };
  return (Object.keys(problems) as ProblemName[]).filter((name) => applies[name] || operation.problems?.[name]);
}

function describeProblem(name: ProblemName, shapes: SchemaName[] = ["Problem"]) {
  const { status, explanation } = problems[name];
  const [only, ...others] = shapes.map(refTo);
  const schema: JsonSchema = others.length > 0 ? { anyOf: shapes.map(refTo) } : { ...only };
  return {
    description: `\`${problemType(name)}\`. ${explanation}`,
    headers: describeHeaders(
      status === 429 || status === 503 ? ["Retry-After"] : status === 401 ? ["WWW-Authenticate"] : [],
    ),
    content: { "application/problem+json": { schema } },
  };
}

export interface DescribedResponse {
  description: string;
  headers: ReturnType<typeof describeHeaders>;
  content?: Record<string, { schema: JsonSchema }>;
}

export function describeOperation(operation: Operation, tag: string) {
  const { id, call, summary, description, caller, query, body, answer, media, status = 200 } = operation;
  const [method = "", path = ""] = call.split(" ");
  const content = {
    ...(answer && { "application/json": { schema: refTo(answer) } }),
    ...(media && { [media]: { schema: text } }),
  };
  const responses: Record<string, DescribedResponse> = {
    [status]: { description: status === 201 ? "Created" : "OK", headers: describeHeaders(operation.sends), content },
  };
  if (operation.headers?.includes("If-None-Match")) {
    responses[304] = { description: "Your copy is current", headers: describeHeaders(["ETag"]) };
  }
  for (const name of problemsOf(operation, method, path)) {
    responses[problems[name].status] = describeProblem(name, operation.problems?.[name]);
  }
  // A reader's browser gets a page, not a problem.
  if (media === "text/html") responses[404] = { description: "Not found", headers: {}, content };
  if (method === "HEAD") for (const response of Object.values(responses)) delete response.content;
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: caller && { anyone: [], session: [{ session: [] }] }[caller],
    parameters: [...pathParameters(path), ...(query ? queryParameters(query) : []), ...headerParameters(operation)],
    requestBody: body && {
      required: !operation.bodyIsOptional,
      content: { "application/json": { schema: refTo(body) } },
    },
    responses,
  };
}
export type DescribedOperation = ReturnType<typeof describeOperation>;
