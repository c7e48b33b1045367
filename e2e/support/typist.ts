import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { ChangeSet } from "@codemirror/state";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import type { Socket } from "../../lib/live/client/connection";
import { LiveClient } from "../../lib/live/client/live-client";
import type { Api } from "./http";

type Headers = Record<string, string>;

export const openSocket = (url: string, path: string, headers?: Headers) =>
  new WebSocket(`${url.replace("http", "ws")}${path}/live`, { headers });

export async function setLive(api: Api, path: string, live = true) {
  const answer = await api.put(`${path}/live`, { live }, { "if-match": (await api.get(`${path}/live`)).body.etag });
  if (answer.status !== 200) throw new Error(`Could not switch: ${answer.text}`);
  return answer.body;
}

const unreachable: Socket = {
  readyState: 0,
  addEventListener: (type, listener) => type === "error" && setImmediate(listener),
  send() {},
  close() {},
};

const soon = { intervals: [5, 10, 20, 50] };
const open = new Set<{ close(): void }>();

/** For `test.afterEach`. */
export function closeTypists() {
  for (const each of open) each.close();
  open.clear();
}

/** The browser's own live client, without a browser. `url` may be changed, for its next connection. */
export class Typist {
  readonly editor = randomUUID();
  readonly live: LiveClient;
  readonly setAside = [];
  closed?: { reason: string; detail: string; typing?: object };
  /** While set, no connection is made. */
  isOffline = false;
  socket: WebSocket;

  constructor(
    public url: string,
    path: string,
    headers?: Headers,
  ) {
    const connect = (): Socket => {
      if (this.isOffline) return unreachable;
      this.socket = openSocket(this.url, path, headers);
      return this.socket;
    };
    this.live = new LiveClient(
      { editor: this.editor, open: connect },
      {
        joined() {},
        changed() {},
        updated() {},
        setAside: (typing, cause) => this.setAside.push({ ...typing, cause }),
        closed: (reason, detail, typing) => {
          this.closed = { reason, detail, typing };
        },
      },
    );
    open.add(this.live);
  }

  static async join(...where: ConstructorParameters<typeof Typist>) {
    const typist = new Typist(...where);
    await typist.isTogether();
    return typist;
  }

  get body() {
    return this.live.text.body.toString();
  }

  /** Types at the end of the first `after`, or of the field. */
  type(insert: string, { after = undefined as string, field = "body" } = {}) {
    const text = this.live.text[field].toString();
    if (after !== undefined && !text.includes(after)) throw new Error(`There is no "${after}" in: ${text}`);
    const from = after === undefined ? text.length : text.indexOf(after) + after.length;
    return this.change({ from, insert }, field);
  }

  change(changes, field = "body") {
    this.live.type({ [field]: ChangeSet.of(changes, this.live.text[field].length) });
    return this;
  }

  goOffline() {
    this.isOffline = true;
    this.socket.terminate();
  }

  async comeBack() {
    this.isOffline = false;
    await this.isTogether();
  }

  isTogether = () => expect.poll(() => this.closed ?? this.live.status, soon).toBe("together");
  isStored = () => expect.poll(() => this.closed ?? this.live.isConfirmed, soon).toBe(true);
  sees = (body: string) => expect.poll(() => this.body, soon).toBe(body);
  isClosedAs = (reason: string) => expect.poll(() => this.closed?.reason, soon).toBe(reason);
}

/** A socket that sends whatever it is told to. */
export async function rawSocket(url: string, path: string, headers?: Headers) {
  const socket = openSocket(url, path, headers);
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(String(data)))).on("error", () => {});
  const ended = new Promise((resolve) => socket.on("close", resolve));
  open.add(socket);
  await once(socket, "open");
  const send = (message) => socket.send(typeof message === "string" ? message : JSON.stringify(message));
  async function next(type: string) {
    await expect.poll(() => heard.map((message) => message.type), soon).toContain(type);
    return heard.splice(heard.map((message) => message.type).indexOf(type), 1)[0];
  }
  const hello = (fields = {}) => {
    send({ type: "hello", editor: randomUUID(), ...fields });
    return next("welcome");
  };
  return { socket, heard, send, next, hello, ended };
}
