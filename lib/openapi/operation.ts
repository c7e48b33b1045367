import type { z } from "zod";
import { type Endpoint, isOpen, isRead, type Method, needsIfMatch } from "@/lib/contract/endpoints/endpoint";
import { limits } from "@/lib/contract/limits";
import { liveProblem, problem, publicationProblem, sharingProblem, staleProblem } from "@/lib/contract/problem-details";
import { type ProblemName, problems, problemType } from "@/lib/contract/problems";
import { type JsonSchema, pathParameters, queryParameters, refTo } from "./schemas";

const requestHeaders = {
  "If-Match": "The `etag` that you read, with its quotes. Also a list of tags or, for admins, `*`",
  "If-None-Match": "Tags that you hold, or `*`. A match gives 304, or 412 for a write",
  Range: "One range of bytes, such as `bytes=0-1023`",
  "If-Range": "The tag that `Range` is meant for. If it is not current, the whole file is sent",
  "Idempotency-Key": `Up to ${limits.idempotencyKeyCharacters} characters. For ${limits.idempotencyHours} hours, a resend of a write that succeeded gets the first answer`,
  Prefer: "`return=minimal` leaves the item's `body` out of the answer",
  "Last-Event-ID": "The id of the last event that you handled; it takes the place of `cursor`",
};

const responseHeaders = {
  ETag: "The tag that `If-Match` and `If-None-Match` take",
  Location: "The path of the new item",
  "Content-Disposition": "The file's name",
  "Content-Range": "Which bytes these are",
  "Preference-Applied": "`return=minimal`, if `Prefer` asked for that",
  "Set-Cookie": "The session cookie",
  "Retry-After": "Seconds to wait",
  "WWW-Authenticate": "The Bearer scheme",
};

const text: JsonSchema = { type: "string" };

const describeHeaders = (names: (keyof typeof responseHeaders)[], required = true) =>
  Object.fromEntries(names.map((name) => [name, { description: responseHeaders[name], required, schema: text }]));

function headerParameters(method: Method, endpoint: Endpoint) {
  const { guard, idempotent, headers = [] } = endpoint;
  const names: (keyof typeof requestHeaders)[] = [...headers];
  if (guard?.tag) names.push("If-Match");
  if (guard?.tag && isRead(method)) names.push("If-None-Match");
  if (idempotent) names.push("Idempotency-Key");
  if (endpoint.minimalAnswer) names.push("Prefer");
  return names.map((name) => ({
    name,
    in: "header",
    required: name === "If-Match" && needsIfMatch(method, endpoint),
    description: requestHeaders[name],
    schema: text,
  }));
}

const staleTagProblems = { v: staleProblem, s: sharingProblem, p: publicationProblem, l: liveProblem };

/** Each problem that a call can give, with the shapes that it takes. */
function problemsOf(method: Method, path: string, endpoint: Endpoint) {
  const { permission, guard, idempotent, body, query } = endpoint;
  const plainIf = (applies: unknown) => (applies ? problem : undefined);
  const implied: Record<ProblemName, z.ZodType | undefined> = {
    "invalid-request": plainIf(body || query || idempotent),
    unauthenticated: plainIf(!isOpen(permission)),
    forbidden: plainIf(permission !== "probe"),
    "not-found": plainIf(path.includes("{")),
    "method-not-allowed": undefined,
    "request-timeout": plainIf(body || idempotent),
    conflict: guard?.field ? staleProblem : undefined,
    "path-taken": undefined,
    "already-decided": undefined,
    "precondition-failed": guard?.tag && staleTagProblems[guard.tag],
    "too-large": plainIf(body || idempotent),
    "range-not-satisfiable": undefined,
    "other-workspace": plainIf(!isOpen(permission)),
    "idempotency-key-reused": plainIf(idempotent),
    "precondition-required": plainIf(needsIfMatch(method, endpoint)),
    "too-many-requests": plainIf(!isRead(method)),
    "internal-error": problem,
    unavailable: problem,
  };
  return (Object.keys(implied) as ProblemName[]).flatMap((name) => {
    const shapes = [...new Set([implied[name], endpoint.problems?.[name]])].filter((shape) => shape !== undefined);
    return shapes.length > 0 ? [{ name, shapes }] : [];
  });
}

/** Problems that share a status are one response. */
function describeProblems(status: number, possible: ReturnType<typeof problemsOf>) {
  const given = possible.filter(({ name }) => problems[name].status === status);
  const shapes = [...new Set(given.flatMap(({ shapes }) => shapes))];
  const [only, ...others] = shapes.map(refTo);
  const schema: JsonSchema = others.length > 0 ? { anyOf: shapes.map(refTo) } : { ...only };
  return {
    description: given.map(({ name }) => `\`${problemType(name)}\`. ${problems[name].explanation}`).join(" "),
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

function securityOf({ permission }: Endpoint) {
  if (isOpen(permission)) return [];
  return permission === "signed-in" || permission === "signed-in-admin" ? [{ session: [] }] : undefined;
}

const jsonRpc: NonNullable<DescribedResponse["content"]> = {
  "application/json": { schema: { description: "JSON-RPC 2.0" } },
};

const jsonRpcResponses = (media = ""): Record<string, DescribedResponse> => ({
  200: { description: "The answer", headers: {}, content: { ...jsonRpc, [media]: { schema: text } } },
  202: { description: "A notification was taken", headers: {} },
  400: {
    description: "Not a message that the protocol allows, or not JSON",
    headers: {},
    content: { ...jsonRpc, "application/problem+json": { schema: refTo(problem) } },
  },
  "4XX": { description: "A method or a media type that is not served", headers: {}, content: jsonRpc },
});

function requestBodyOf({ body, bodyIsOptional, bodyIsFile, speaksJsonRpc }: Endpoint) {
  if (speaksJsonRpc) return { required: true, content: jsonRpc };
  const content: DescribedResponse["content"] = bodyIsFile
    ? { "application/octet-stream": { schema: { ...text, format: "binary" } } }
    : body && { "application/json": { schema: refTo(body) } };
  return content && { required: !bodyIsOptional, content };
}

export function describeOperation(method: Method, path: string, endpoint: Endpoint, tag: string) {
  const { id, summary, description, params, query, answer, media, sends = [], status = 200 } = endpoint;
  const { minimalAnswer } = endpoint;
  const schema = answer && (minimalAnswer ? { anyOf: [answer, minimalAnswer].map(refTo) } : refTo(answer));
  const content = {
    ...(schema && { "application/json": { schema } }),
    ...(media && { [media]: { schema: text } }),
  };
  const headers = {
    ...describeHeaders(answer?.shape.etag ? ["ETag", ...sends] : [...sends]),
    ...(minimalAnswer && describeHeaders(["Preference-Applied"], false)),
  };
  const responses: Record<string, DescribedResponse> = {
    [status]: { description: status === 201 ? "Created" : "OK", headers, content },
  };
  if (endpoint.speaksJsonRpc) Object.assign(responses, jsonRpcResponses(media));
  if (endpoint.bodyIsFile) responses[201] = { description: "Created", headers, content };
  if (endpoint.headers?.includes("Range")) {
    responses[206] = { description: "The range", headers: describeHeaders([...sends, "Content-Range"]), content };
  }
  const takes = headerParameters(method, endpoint);
  if (isRead(method) && takes.some(({ name }) => name === "If-None-Match")) {
    responses[304] = { description: "Your copy is current", headers: describeHeaders(["ETag"]) };
  }
  const possible = problemsOf(method, path, endpoint);
  for (const { name } of possible) {
    responses[problems[name].status] ??= describeProblems(problems[name].status, possible);
  }
  // A reader's browser gets a page, not a problem.
  if (media === "text/html") responses[404] = { description: "Not found", headers: {}, content };
  if (method === "HEAD") for (const response of Object.values(responses)) delete response.content;
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: securityOf(endpoint),
    parameters: [...pathParameters(path, params), ...(query ? queryParameters(query) : []), ...takes],
    requestBody: requestBodyOf(endpoint),
    responses,
  };
}
export type DescribedOperation = ReturnType<typeof describeOperation>;
