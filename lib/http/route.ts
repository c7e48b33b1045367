import { type Collection, isCollection } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import { currentRuntime, type Runtime } from "@/lib/server/runtime";
import { admit, unauthenticated } from "./admission";
import { RequestBody, smallBodyBytes } from "./body";
import { connectionOf } from "./connection";
import { addCorsHeaders } from "./cors";
import type { Handler, OpenExchange, OpenHandler } from "./exchange";
import { refusalFor } from "./failures";
import { problemReply, type Reply } from "./reply";

/** A bare handler needs a caller. `open` also hears strangers, and `probe` even what local mode refuses. */
export type Endpoint = Handler | { open: OpenHandler } | { probe: (runtime: Runtime) => Promise<Reply> };

export type Endpoints = Partial<Record<"GET" | "POST" | "PUT" | "PATCH" | "DELETE", Endpoint>>;

type Params = OpenExchange["params"];

export type RouteHandler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

const allowOf = (endpoints: Endpoints) =>
  [...Object.keys(endpoints).flatMap((method) => (method === "GET" ? [method, "HEAD"] : method)), "OPTIONS"].join(", ");

async function dispatch(endpoints: Endpoints | undefined, arrival: Omit<OpenExchange, "mode" | "caller">) {
  const { request, params, body, connection, runtime } = arrival;
  if (!endpoints) throw new Refusal("not-found", "Nothing is at this address. /openapi.json lists the API's paths.");
  if (request.method === "OPTIONS") return { status: 204, headers: { allow: allowOf(endpoints) }, body: null };
  const endpoint = endpoints[(request.method === "HEAD" ? "GET" : request.method) as keyof Endpoints];
  if (!endpoint) {
    const allow = allowOf(endpoints);
    throw new Refusal("method-not-allowed", `This address takes ${allow}.`, { headers: { allow } });
  }
  if ("probe" in endpoint) return endpoint.probe(runtime);

  const { mode, caller } = await admit(request, connection, runtime);
  if ("open" in endpoint) {
    body.limit = smallBodyBytes;
    return endpoint.open({ ...arrival, mode, caller });
  }
  if (!caller) throw unauthenticated(mode);
  // Spelled out, because a spread here costs some 3% of a read.
  return await endpoint({ request, params, body, connection, runtime, mode, caller });
}

function toResponse({ status, headers, body, cookies }: Reply, method: string): Response {
  if (method === "HEAD" && body instanceof ReadableStream) {
    void body.cancel();
    return new Response(null, { status, headers });
  }
  const response = new Response(body, { status, headers });
  for (const cookie of cookies ?? []) response.headers.append("set-cookie", cookie);
  return response;
}

/** Every method is exported, so that a wrong one gets our 405 and not the bare one of Next.js. */
function handlersFor(endpointsAt: (params: Params) => Endpoints | undefined) {
  const handle: RouteHandler = async (request, context) => {
    const runtime = await currentRuntime();
    const { settings, uploads, log } = runtime;
    const params = ((await context.params) ?? {}) as Params;
    const connection = connectionOf(request, runtime.connectionHeader);
    const body = new RequestBody(request, uploads, settings.stallSeconds);
    let reply: Reply;
    try {
      reply = await dispatch(endpointsAt(params), { request, params, body, connection, runtime });
    } catch (error) {
      reply = problemReply(refusalFor(error, log, connection.requestId));
    }
    body.release();
    reply.headers = Object.assign({ "x-request-id": connection.requestId }, runtime.securityHeaders, reply.headers);
    addCorsHeaders(reply, request, settings.corsOrigins);
    return toResponse(reply, request.method);
  };
  return { GET: handle, HEAD: handle, POST: handle, PUT: handle, PATCH: handle, DELETE: handle, OPTIONS: handle };
}

export const route = (endpoints: Endpoints) => handlersFor(() => endpoints);

/** A route under `[collection]`. A collection that is left out, or unknown, has nothing at the address. */
export function collectionRoute(endpoints: Endpoints | Partial<Record<Collection, Endpoints>>) {
  const isPerCollection = Object.keys(endpoints).some(isCollection);
  return handlersFor(({ collection }) => {
    if (!isCollection(collection)) return undefined;
    return isPerCollection ? (endpoints as Record<Collection, Endpoints>)[collection] : (endpoints as Endpoints);
  });
}

export const noRoute = handlersFor(() => undefined);
