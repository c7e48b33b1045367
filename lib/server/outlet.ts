import type { WebSocket } from "ws";
import { limits } from "@/lib/contract/limits";
import { encodeInSteps, toJson } from "@/lib/http/response/pieces";
import type { Outlet } from "@/lib/live/server/member";

/** A reader that is this far behind is dropped, and catches up when it connects again. */
const mostUnsentBytes = 2 * limits.socketMessageBytes;

const pingMilliseconds = 15_000;

/** Runs each action at once, unless an earlier one is still under way. */
function inOrder() {
  let last: Promise<unknown> | undefined;
  return (action: () => Promise<void> | void) => {
    const running = last ? last.then(action) : action();
    if (!running) return;
    const ended = running.then(() => {
      if (last === ended) last = undefined;
    });
    last = ended;
  };
}

export function outletOf(socket: WebSocket): Outlet {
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
  const write = (data: string | Buffer) =>
    socket.bufferedAmount > mostUnsentBytes ? socket.terminate() : socket.send(data, { binary: false });
  const enqueue = inOrder();
  return {
    send(message) {
      const json = typeof message === "string" ? message : toJson(message);
      enqueue(() =>
        typeof json === "string" ? write(json) : encodeInSteps(json).then((buffers) => write(Buffer.concat(buffers))),
      );
    },
    close: () => enqueue(() => socket.close()),
  };
}
