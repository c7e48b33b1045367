import { once } from "node:events";
import { connect } from "node:net";

export interface Answer {
  status: number;
  head: string;
  body: Buffer;
}

/** What one connection does next. `accept` says whether the answer counts, and throws if it makes no sense. */
export type Turn = (connection: number) => { request: string; accept(answer: Answer): boolean };

export const connections = 32;

export function httpRequest(method: string, path: string, headers = "", body?: string) {
  const length = body === undefined ? "" : `Content-Length: ${Buffer.byteLength(body)}\r\n`;
  return `${method} ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n${headers}${length}\r\n${body ?? ""}`;
}

/** The answer in `bytes`, once all of it has come. A chunked body keeps its framing. */
function parse(bytes: Buffer): Answer | undefined {
  const headEnd = bytes.indexOf("\r\n\r\n");
  if (headEnd < 0) return undefined;
  const head = bytes.toString("latin1", 0, headEnd);
  const body = bytes.subarray(headEnd + 4);
  const isWhole = /: chunked/i.test(head)
    ? body.toString("latin1", body.length - 5) === "0\r\n\r\n"
    : body.length >= Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
  return isWhole ? { status: Number(head.slice(9, 12)), head, body } : undefined;
}

/**
 * Keeps one request in flight on each connection. It uses bare sockets because an HTTP library would cost more than
 * the floor does, and so make every ratio look better than it is.
 */
export async function drive(ports: number[], seconds: number, turn: Turn, count = connections) {
  const latencies: number[] = [];
  let accepted = 0;
  const end = performance.now() + seconds * 1000;
  async function run(_: unknown, connection: number) {
    const socket = connect({ host: "127.0.0.1", port: ports[connection % ports.length] as number, noDelay: true });
    let current: ReturnType<Turn>;
    let sentAt = 0;
    let pending: Buffer | undefined;
    function send() {
      sentAt = performance.now();
      if (sentAt > end) return void socket.destroy();
      current = turn(connection);
      socket.write(current.request);
    }
    socket.on("connect", send).on("end", () => socket.destroy(new Error("The server hung up.")));
    socket.on("data", (chunk) => {
      pending = pending ? Buffer.concat([pending, chunk]) : chunk;
      const answer = parse(pending);
      if (!answer) return;
      pending = undefined;
      latencies.push(performance.now() - sentAt);
      if (current.accept(answer)) accepted++;
      send();
    });
    await once(socket, "close");
  }
  await Promise.all(Array.from({ length: count }, run));
  return { accepted, latencies };
}
