import { entries } from "keepboth:routes";
import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { PeerUser } from "@/lib/access/local-mode";
import { Refusal } from "@/lib/contract/refusal";
import { formatConnection } from "@/lib/http/request/connection";
import { problemReply } from "@/lib/http/response/reply";
import type { Connections } from "./connections";
import { misuseOfPage, type NodeHandler, securePages, send } from "./pages";
import { type Match, type RouteHandlers, routerFor } from "./route-table";
import type { Runtime } from "./runtime";

type Routed = IncomingMessage & { match?: Match };

/** Calls a route file's handler without the request pipeline of Next.js, which costs more than the handler does. */
const callDirectly = () =>
  getRequestListener(
    (request, { incoming }) => {
      const { entry, params } = (incoming as Routed).match as Match;
      const handlers = entry.handlers as RouteHandlers;
      // Any of them refuses a method that no route file can export.
      return (handlers[request.method] ?? handlers.OPTIONS)(request, { params: Promise.resolve(params) });
    },
    {
      hostname: "unknown.invalid",
      errorHandler() {
        const refusal = new Refusal("invalid-request", "The URL or the Host header is malformed.");
        const { body, ...init } = problemReply(refusal);
        return new Response(body, init);
      },
    },
  );

/** Logs the route's pattern, never the URL, whose query may hold what someone searched for. */
function record({ log, metrics }: Runtime, incoming: Routed, status: number, requestId: string, started: number) {
  const { method = "", match } = incoming;
  const route = match?.entry.pattern ?? "static";
  const ms = Math.round((performance.now() - started) * 10) / 10;
  const isStream = incoming.headers.accept?.includes("text/event-stream");
  metrics.countRequest(method, route, status, isStream ? undefined : ms / 1000);
  const isRoutine = status < 400 && (method === "GET" || method === "HEAD" || route.includes("/presence"));
  log[isRoutine ? "debug" : "info"]({ request_id: requestId, method, route, status, ms }, "request");
}

export function createListener(
  runtime: Runtime,
  connections: Connections,
  next: NodeHandler,
  dev: boolean,
): RequestListener {
  const router = routerFor(entries);
  const routes = dev || runtime.settings.router === "next" ? next : callDirectly();
  const pages = securePages(runtime, next, dev);

  function serve(incoming: Routed, outgoing: ServerResponse, peerUser: PeerUser) {
    if (incoming.socket.destroyed) return;
    const started = performance.now();
    const requestId = randomUUID();
    const peer = incoming.socket.remoteAddress ?? "";
    const connection = { requestId, httpVersion: incoming.httpVersion, peerUser, peer };
    const header = formatConnection(connection);
    incoming.headers[runtime.connectionHeader] = header;
    incoming.rawHeaders.push(runtime.connectionHeader, header);
    incoming.match = router(incoming.url ?? "");
    runtime.downloads.responses.set(requestId, outgoing);
    outgoing.on("close", () => {
      runtime.downloads.responses.delete(requestId);
      record(runtime, incoming, outgoing.statusCode, requestId, started);
    });

    const kind = incoming.match?.entry.kind;
    if (kind !== "route") outgoing.setHeader("x-content-type-options", "nosniff").setHeader("x-request-id", requestId);
    const misuse = kind && kind !== "route" && misuseOfPage(incoming);
    if (misuse) return send(outgoing, problemReply(misuse));
    const answering =
      kind === "page" ? pages(incoming, outgoing, connection) : (kind === "route" ? routes : next)(incoming, outgoing);
    answering.catch((error) => {
      runtime.log.error({ request_id: requestId, error }, "request failed");
      outgoing.destroy();
    });
  }

  return (incoming, outgoing) =>
    connections.whenReady(incoming, outgoing, (peerUser) => serve(incoming, outgoing, peerUser));
}
