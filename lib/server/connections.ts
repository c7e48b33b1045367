import { IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Gate } from "@/lib/access/gate";
import type { PeerUser } from "@/lib/access/local-mode";
import { SocketOwners } from "./socket-owners";
import { liveItemOf } from "./sockets";

/** More requests than this, sent ahead on one connection without reading an answer, end it. */
const mostPipelined = 256;

/**
 * Node takes every request with an `Upgrade` header away from the server once anything listens for upgrades.
 * Java and `curl --http2` offer HTTP/2 that way, and must simply be answered over HTTP/1.1.
 */
export const requestClass = (dev: boolean) =>
  class extends IncomingMessage {
    declare private offersUpgrade: boolean;

    get upgrade() {
      return this.offersUpgrade && (liveItemOf(this) !== undefined || (dev && this.url?.startsWith("/_next/")));
    }

    set upgrade(offered) {
      this.offersUpgrade = offered === true;
    }
  };

/** Their answers are in memory at the same moment, and a larger burst is no quicker. */
const largestBurst = 16;

interface State {
  peerUser: PeerUser | Promise<PeerUser>;
  pipelined: number;
}

/** Holds a request back until its connection is ready for it. */
export class Connections {
  private readonly states = new WeakMap<Socket, State>();
  private readonly owners = new SocketOwners();

  private burst: (() => void)[] = [];

  constructor(private readonly gate: Gate) {}

  /** Calls `serve` in this turn, but for a connection's first request in local mode, and for pipelined requests. */
  whenReady({ socket }: IncomingMessage, outgoing: ServerResponse, serve: (peerUser: PeerUser) => void) {
    const state = this.states.get(socket) ?? this.meet(socket);
    const start = () => {
      const { peerUser } = state;
      if (typeof peerUser === "string") return this.inBurst(() => serve(peerUser));
      // A turn each, or requests that waited together would all hold their texts in memory together.
      void peerUser.then(nextTurn).then(serve);
    };
    if (outgoing.socket) return start();
    // An answer that is made before the one ahead of it has been read would only wait in memory.
    if (++state.pipelined > mostPipelined) return void socket.destroy();
    outgoing.once("socket", () => {
      state.pipelined--;
      setImmediate(start);
    });
  }

  readonly peerUserOf = (socket: Socket) => (this.states.get(socket) ?? this.meet(socket)).peerUser;

  /** Requests that arrive together start together, and pass each step in turn while its code is in the processor's cache. */
  private inBurst(start: () => void) {
    const { burst } = this;
    if (burst.push(start) === largestBurst) this.burst = [];
    if (burst.length > 1) return;
    setImmediate(() => {
      if (this.burst === burst) this.burst = [];
      for (const each of burst) each();
    });
  }

  private meet(socket: Socket): State {
    const state: State = { peerUser: "unnamed", pipelined: 0 };
    if (process.platform === "linux") {
      state.peerUser = !this.gate.mayStillBeLocal
        ? "unknown"
        : this.owners.ownerOf(socket).then((owner) => {
            state.peerUser = owner === undefined ? "unknown" : owner === process.geteuid?.() ? "own" : "other";
            return state.peerUser;
          });
    }
    this.states.set(socket, state);
    return state;
  }
}
