import { liveTimes } from "@/lib/contract/limits";
import type { ClientMessage, Hello, ServerMessage } from "@/lib/contract/live";

/** As much of a WebSocket as is needed. */
export interface Socket {
  readonly readyState: number;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  send(data: string): void;
  close(): void;
}

interface Handlers {
  hello(): Hello;
  heard(message: ServerMessage): void;
  dropped(): void;
}

const openState = 1;

const longestWaitMilliseconds = 2000;

/** A welcome may carry megabytes over a slow line. */
const welcomeMilliseconds = 30_000;

/** Keeps one socket open, and takes a silent one for dead. Times are by the wall clock, which runs during sleep. */
export class Connection {
  heardAt = Date.now();
  /** Tries since the last welcome. */
  failures = 0;
  private socket?: Socket;
  private deadline = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly open: () => Socket,
    private readonly handlers: Handlers,
  ) {}

  /** Does nothing while there is a socket. */
  connect() {
    if (this.socket) return;
    const socket = this.open();
    this.socket = socket;
    const ifCurrent = (act: () => void) => this.socket === socket && act();
    const greet = () => {
      this.deadline = Date.now() + welcomeMilliseconds;
      this.send(this.handlers.hello());
    };
    socket.addEventListener("open", () => ifCurrent(greet));
    socket.addEventListener("message", ({ data }) => ifCurrent(() => this.hear(String(data))));
    for (const type of ["close", "error"] as const) socket.addEventListener(type, () => ifCurrent(() => this.drop()));
    this.deadline = Date.now() + liveTimes.silence;
    this.watch();
  }

  /** A socket can be closing before it says so. What it would lose is sent again after the next welcome. */
  send(message: ClientMessage) {
    if (this.socket?.readyState === openState) this.socket.send(JSON.stringify(message));
  }

  /** Gives this socket up, and opens another after a wait that grows. */
  drop() {
    this.close();
    const wait = Math.min(longestWaitMilliseconds, 50 * 2 ** this.failures++);
    this.timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
    this.handlers.dropped();
  }

  close() {
    const { socket } = this;
    this.socket = undefined;
    clearTimeout(this.timer);
    socket?.close();
  }

  private watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (Date.now() < this.deadline ? this.watch() : this.drop()), 1000);
  }

  private hear(data: string) {
    // What piled up during a sleep or a stall is old news, and must come in as after any other absence.
    if (Date.now() > this.deadline) return this.drop();
    const message: ServerMessage = JSON.parse(data);
    this.deadline = Date.now() + liveTimes.silence;
    if (message.type === "welcome") this.failures = 0;
    this.handlers.heard(message);
    if (message.type !== "closed") this.heardAt = Date.now();
  }
}
