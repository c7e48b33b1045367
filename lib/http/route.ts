import { isOpen } from "@/lib/contract/endpoints/endpoint";
import { Refusal } from "@/lib/contract/refusal";
import type { Exchange, Sender } from "./exchange";
import type { Handler } from "./handle";
import { admit, checkWorkspace, unauthenticated } from "./request/admission";
import { RequestBody, smallBodyBytes } from "./request/body";
import { connectionOf } from "./request/connection";
import { addCorsHeaders } from "./response/cors";
import { refusalFor } from "./response/failures";
import { problemDraft, problemReply, type Reply } from "./response/reply";
import { currentServices } from "./services";

export type RouteHandler = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

const allowOf = (handlers: Handler[]) =>
  [...handlers.flatMap(({ method }) => (method === "GET" ? [method, "HEAD"] : method)), "OPTIONS"].join(", ");

const refusalIn = ({ services, connection }: Exchange, error: unknown) =>
  refusalFor(error, services.log, connection.requestId);

const answer = (handler: Handler, exchange: Exchange, sender: Sender) =>
  exchange.services.downloads.answer(exchange.request.method, exchange.connection.requestId, () =>
    handler.answer(exchange, sender).catch((error) => problemDraft(refusalIn(exchange, error))),
  );

const stranger: Sender = { mode: "setup", caller: undefined };

async function dispatch(handlers: Handler[] | undefined, exchange: Exchange): Promise<Reply> {
  const { request, upload, connection, services } = exchange;
  if (!handlers) throw new Refusal("not-found", "Nothing is at this address. /openapi.json lists the API's paths.");
  if (request.method === "OPTIONS") return { status: 204, headers: { allow: allowOf(handlers) }, body: null };
  const wanted = request.method === "HEAD" ? "GET" : request.method;
  const handler = handlers.find(({ method }) => method === wanted);
  if (!handler) {
    const allow = allowOf(handlers);
    throw new Refusal("method-not-allowed", `This address takes ${allow}.`, { headers: { allow } });
  }
  const { permission } = handler.endpoint;
  if (permission === "probe") return answer(handler, exchange, stranger);

  const sender = await admit(request, connection, services);
  if (sender.refusal && permission !== "first-account") throw sender.refusal;
  if (isOpen(permission)) {
    upload.limit = smallBodyBytes;
    return answer(handler, exchange, sender);
  }
  checkWorkspace(request, services);
  if (!sender.caller) throw unauthenticated(sender.mode, request);
  const reply = await answer(handler, exchange, sender);
  reply.headers["keepboth-workspace"] = services.workspaceId;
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

/** Next.js gives the rest of a path as a list, and our router as it was written. */
function partsOf(params: object = {}): Exchange["path"] {
  return "path" in params && Array.isArray(params.path) ? { ...params, path: params.path.join("/") } : { ...params };
}

/** What a route file exports. That is every method, so that a wrong one gets our 405 and not the bare one of Next.js. */
export function route(...handlers: Handler[]) {
  const byCollection = new Map<string | undefined, Handler[]>();
  for (const handler of handlers) {
    for (const name of handler.collections) byCollection.set(name, [...(byCollection.get(name) ?? []), handler]);
  }
  const serve: RouteHandler = async (request, context) => {
    const services = currentServices();
    const { settings, uploads } = services;
    const path = partsOf(await context.params);
    const connection = connectionOf(request, services.connectionHeader);
    const upload = new RequestBody(request, uploads, settings.stallSeconds);
    const exchange = { request, path, upload, connection, services };
    const reply = await dispatch(byCollection.get(path.collection), exchange).catch((error) =>
      problemReply(refusalIn(exchange, error)),
    );
    upload.release();
    reply.headers = Object.assign({ "x-request-id": connection.requestId }, services.securityHeaders, reply.headers);
    addCorsHeaders(reply, request, settings.corsOrigins);
    return toResponse(reply, request.method);
  };
  return { GET: serve, HEAD: serve, POST: serve, PUT: serve, PATCH: serve, DELETE: serve, OPTIONS: serve };
}
