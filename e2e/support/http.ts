import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";
import { expectDescribed } from "./openapi";

type Headers = Record<string, string>;

/** Plain node:http, since fetch adds headers of its own and will not send some, such as Host. */
async function open(url: string, method: string, path: string, body, headers: Headers) {
  const payload = body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  const length = payload === undefined ? {} : { "content-length": Buffer.byteLength(payload) };
  // With `close`, a server that refuses early hangs up mid-upload, and the failed write can overtake its answer.
  const all = { connection: "keep-alive", ...length, ...headers };
  const outgoing = request(url, { method, path, headers: all, agent: false });
  // The server may answer, and hang up, before all of a refused body is sent.
  outgoing.on("error", () => {}).end(payload);
  const [incoming] = await once(outgoing, "response");
  return incoming;
}

/** Raw calls to one server. An object body is sent as JSON; a string or a Buffer goes as it is. */
export function apiAt(url: string, always: Headers = {}) {
  async function send(method: string, path: string, body?: unknown, headers: Headers = {}) {
    const incoming = await open(url, method, path, body, { ...always, ...headers });
    const bytes = await buffer(incoming);
    const isJson = bytes.length > 0 && incoming.headers["content-type"]?.includes("json");
    const answer = { status: incoming.statusCode, headers: incoming.headers, bytes, text: bytes.toString() };
    const parsed = { ...answer, body: isJson ? JSON.parse(answer.text) : undefined };
    expectDescribed(method, path, parsed);
    return parsed;
  }

  /** An open event stream. `events` grows as they arrive. */
  async function stream(path: string, headers: Headers = {}) {
    const incoming = await open(url, "GET", path, undefined, { accept: "text/event-stream", ...always, ...headers });
    const events = [];
    const parser = createParser({ onEvent: (event) => events.push({ ...event, data: JSON.parse(event.data) }) });
    incoming.setEncoding("utf8").on("data", parser.feed);
    incoming.on("error", () => {});
    return {
      status: incoming.statusCode,
      headers: incoming.headers,
      events,
      ended: new Promise((resolve) => incoming.on("close", resolve)),
      close: () => incoming.destroy(),
    };
  }

  return {
    url,
    send,
    stream,
    get: (path, headers?) => send("GET", path, undefined, headers),
    post: (path, body?, headers?) => send("POST", path, body, headers),
    put: (path, body?, headers?) => send("PUT", path, body, headers),
    patch: (path, body?, headers?) => send("PATCH", path, body, headers),
    delete: (path, headers?) => send("DELETE", path, undefined, headers),
    with: (headers: Headers) => apiAt(url, { ...always, ...headers }),
    withToken: (token: string) => apiAt(url, { ...always, authorization: `Bearer ${token}` }),

    /** Makes an item, and returns it with its path. */
    async create(collection = "documents", fields = {}) {
      const { status, body, text } = await send("POST", `/${collection}`, { title: "Hello", body: "World", ...fields });
      if (status !== 201) throw new Error(`Could not create an item: ${text}`);
      return { item: body, id: body.id, path: `/${collection}/${body.id}` };
    },

    /** Saves in the way that the path's collection is guarded. */
    save: (path: string, version: number, changes: object, headers: Headers = {}) =>
      path.startsWith("/articles")
        ? send("PATCH", path, { ...changes, version }, headers)
        : send("PUT", path, changes, { ...ifMatch(version), ...headers }),

    /** The same calls with a session's cookie. */
    async signIn({ email, password }) {
      const answer = await send("POST", "/session", { email, password });
      if (answer.status !== 200) throw new Error(`Could not sign in: ${answer.text}`);
      return { ...apiAt(url, { ...always, cookie: cookieOf(answer) }), user: answer.body.user };
    },
  };
}

export type Api = ReturnType<typeof apiAt>;

export const ifMatch = (version: number) => ({ "if-match": `"v${version}"` });

export const cookieOf = ({ headers }) => headers["set-cookie"].map((cookie) => cookie.split(";")[0]).join("; ");

/** A bare socket, for requests that no HTTP client would send. `answer` is all that arrives until it closes. */
export function rawRequest(port: number, head: string) {
  const socket = connect(port, "127.0.0.1");
  socket.write(head);
  return { socket, answer: () => text(socket) };
}
