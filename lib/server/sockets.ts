import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import type { PeerUser } from "@/lib/access/local-mode";
import { type ItemRef, isCollection, parsePositiveInteger } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import { isRefusal } from "@/lib/contract/refusal";
import { admit, unauthenticated } from "@/lib/http/request/admission";
import { turnAway } from "@/lib/live/server/live-server";
import { type Dismissal, dismissals, refusal } from "@/lib/live/server/member";
import { outletOf } from "./outlet";
import type { Runtime } from "./runtime";

/** The item whose live editing this request asks for. Id 0 names nothing. */
export function liveItemOf({ url = "", headers }: IncomingMessage): ItemRef | undefined {
  if (headers.upgrade?.toLowerCase() !== "websocket") return undefined;
  const [, collection, id] = /^\/(\w+)\/([^/]+)\/live(?:\?|$)/.exec(url) ?? [];
  return isCollection(collection) ? { collection, id: parsePositiveInteger(id) ?? 0 } : undefined;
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
