import { type Collection, isCollection } from "@/lib/contract/collections";
import { Refusal } from "@/lib/contract/refusal";
import { currentRuntime, type Runtime } from "@/lib/server/runtime";
import { admit, checkWorkspace, unauthenticated } from "./admission";
import { RequestBody, smallBodyBytes } from "./body";
import { connectionOf } from "./connection";
import { addCorsHeaders } from "./cors";
import type { Handler, OpenExchange, OpenHandler } from "./exchange";
import { refusalFor } from "./failures";
import { problemReply, type Reply } from "./reply";

/**
 * A bare handler needs a caller. `open` also hears strangers, and with `hearsRefused` even those whom local mode or
 * the check of origins turns away. `probe` asks nothing about the caller.
 */
export type Endpoint =
  Handler | { open: OpenHandler; hearsRefused?: true } | { probe: (runtime: Runtime) => Promise<Reply> };

export type Endpoints = Partial<Record<"GET" | "POST" | "PUT" | "PATCH" | "DELETE", Endpoint>>;

type Params = OpenExchange["params"];

export type RouteHandler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

const allowOf = (endpoints: Endpoints) =>
  [...Object.keys(endpoints).flatMap((method) => (method === "GET" ? [method, "HEAD"] : method)), "OPTIONS"].join(", ");

type Arrival = Omit<OpenExchange, "mode" | "caller">;

const failureReply = (error: unknown, { runtime, connection }: Arrival) =>
  problemReply(refusalFor(error, runtime.log, connection.requestId));

/** A refusal can be as large as a success, since it carries the current item. */
const answer = (arrival: Arrival, handle: () => Promise<Reply>) =>
  arrival.runtime.downloads.answer(arrival.request.method, arrival.connection.requestId, () =>
    handle().catch((error) => failureReply(error, arrival)),
  );

async function dispatch(endpoints: Endpoints | undefined, arrival: Arrival): Promise<Reply> {
  const { request, params, body, connection, runtime } = arrival;
  if (!endpoints) throw new Refusal("not-found", "Nothing is at this address. /openapi.json lists the API's paths.");
  if (request.method === "OPTIONS") return { status: 204, headers: { allow: allowOf(endpoints) }, body: null };
  const endpoint = endpoints[(request.method === "HEAD" ? "GET" : request.method) as keyof Endpoints];
  if (!endpoint) {
    const allow = allowOf(endpoints);
    throw new Refusal("method-not-allowed", `This address takes ${allow}.`, { headers: { allow } });
  }
  if ("probe" in endpoint) return endpoint.probe(runtime);

  const { mode, caller, refusal } = await admit(request, connection, runtime);
  if (refusal && !("hearsRefused" in endpoint)) throw refusal;
  if ("open" in endpoint) {
    body.limit = smallBodyBytes;
    return answer(arrival, () => endpoint.open({ ...arrival, mode, caller }));
  }
  checkWorkspace(request, runtime);
  if (!caller) throw unauthenticated(mode, request);
  // Spelled out, because a spread here costs some 3% of a read.
  const exchange = { request, params, body, connection, runtime, mode, caller };
  const reply = await answer(arrival, () => endpoint(exchange));
  reply.headers["keepboth-workspace"] = runtime.workspaceId;
  return reply;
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
    const { settings, uploads } = runtime;
    const params = ((await context.params) ?? {}) as Params;
    const connection = connectionOf(request, runtime.connectionHeader);
    const body = new RequestBody(request, uploads, settings.stallSeconds);
    const arrival = { request, params, body, connection, runtime };
    const reply = await dispatch(endpointsAt(params), arrival).catch((error) => failureReply(error, arrival));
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
