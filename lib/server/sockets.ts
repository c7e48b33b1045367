import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import type { PeerUser } from "@/lib/access/local-mode";
import { type ItemRef, isCollection, parsePositiveInteger } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { isRefusal } from "@/lib/contract/refusal";
import { admit, unauthenticated } from "@/lib/http/request/admission";
import { turnAway } from "@/lib/live/server/live-server";
import { type Dismissal, dismissals, type Outlet, refusal } from "@/lib/live/server/member";
import type { Runtime } from "./runtime";

/** A reader that is this far behind is dropped, and catches up when it connects again. */
const mostUnsentBytes = 2 * limits.socketMessageBytes;

const pingMilliseconds = 15_000;

/** The item whose live editing this request asks for. Id 0 names nothing. */
export function liveItemOf({ url = "", headers }: IncomingMessage): ItemRef | undefined {
  if (headers.upgrade?.toLowerCase() !== "websocket") return undefined;
  const [, collection, id] = /^\/(\w+)\/([^/]+)\/live(?:\?|$)/.exec(url) ?? [];
  return isCollection(collection) ? { collection, id: parsePositiveInteger(id) ?? 0 } : undefined;
}

function outletOf(socket: WebSocket): Outlet {
  let isAlive = true;
  const pinger = setInterval(() => {
    if (isAlive) socket.ping();
    else socket.terminate();
    isAlive = false;
  }, pingMilliseconds);
  socket.on("pong", () => {
    isAlive = true;
  });
  // An oversized or malformed frame, after which the socket closes by itself.
  socket.on("error", () => {}).on("close", () => clearInterval(pinger));
  return {
    send: (data) => (socket.bufferedAmount > mostUnsentBytes ? socket.terminate() : socket.send(data)),
    close: () => socket.close(),
  };
}

/** Opens live editing's WebSockets. A browser cannot read a refused handshake, so refusals come as messages. */
export function createUpgrader(runtime: Runtime, peerUserOf: (socket: Socket) => PeerUser | Promise<PeerUser>) {
  const server = new WebSocketServer({ noServer: true, maxPayload: limits.socketMessageBytes });

  async function identify(incoming: IncomingMessage) {
    // As a write, since any page may open a socket to any origin and read what comes back.
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
    const request = new Request("http://unknown.invalid", { method: "POST", headers });
    const { httpVersion, socket } = incoming;
    const peerUser = await peerUserOf(socket);
    const sender = await admit(request, { requestId: "", httpVersion, peerUser, peer: "" }, runtime);
    if (sender.refusal) return refusal(sender.refusal.message);
    return sender.caller ?? { reason: "signed-out" as const, detail: unauthenticated(sender.mode, request).message };
  }

  function failure(error: unknown): Dismissal {
    if (isRefusal(error)) return { reason: "retry", detail: error.message };
    runtime.log.error({ error }, "could not admit a socket");
    return dismissals.retry;
  }

  return async (ref: ItemRef, incoming: IncomingMessage, stream: Duplex, head: Buffer) => {
    stream.on("error", () => stream.destroy());
    const caller = await identify(incoming).catch(failure);
    server.handleUpgrade(incoming, stream, head, (socket) => {
      const outlet = outletOf(socket);
      if ("reason" in caller) return turnAway(outlet, caller);
      const inlet = runtime.live.accept(caller, ref, outlet);
      socket.on("message", (data) => inlet.message(data.toString())).on("close", inlet.closed);
    });
  };
}
