import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { linksCursor } from "@/db/links/records";
import { findLeftover } from "@/db/queries/contents";
import { readPosition } from "@/db/queries/followers";
import { lastUnscrubbed, searchCursor } from "@/db/search/entries";
import { addPerson, hashPassword } from "@/lib/access/people";
import { createToken } from "@/lib/access/tokens";
import { seed } from "../seed";

const [email, password] = ["admin@example.com", randomUUID()];

/** An admin, and a viewer who owns `items` items in the folder `many`. */
export async function fill(database: Database, items: number) {
  const hash = await hashPassword(password);
  const admin = await database.write((tx) => addPerson(tx, { name: "Admin", email, role: "admin" }, hash));
  const viewer = { name: "Leaver", email: "leaver@example.com", role: "viewer" } as const;
  const leaver = await database.write((tx) => addPerson(tx, viewer, hash));
  await seed(database, items, { ownerId: leaver.id, folderFor: (id) => `many/${id % 100}` });
  const { token } = await createToken(database, admin.id, { name: "Benchmark" });
  return { token, adminId: admin.id, leaverId: leaver.id };
}

interface Extras {
  headers?: Record<string, string>;
  /** The status that is expected, if it is a refusal. */
  status?: number;
}

export async function signIn(url: string, db: Db, people: Awaited<ReturnType<typeof fill>>) {
  const session = await fetch(`${url}/session`, {
    method: "POST",
    headers: { origin: url, "content-type": "application/json" },
    body: JSON.stringify({ email, password }),
  });
  const cookie = session.headers.getSetCookie().map((header) => header.split(";")[0]);
  const asPerson = { origin: url, cookie: cookie.join("; ") };
  const asProgram = { authorization: `Bearer ${people.token}` };

  /** Encodes the request now, and sends it when the result is called. That drops the answer's body. */
  function ready(call: string, content?: object, { headers, status }: Extras = {}) {
    const [method, path] = call.split(" ");
    const body = !content || Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
    const all = { "content-type": "application/json", ...(headers?.cookie ? {} : asProgram), ...headers };
    return async () => {
      const response = await fetch(url + path, { method, headers: all, body: body as BodyInit });
      if (status ? response.status !== status : !response.ok) assert.fail(`${call}: ${await response.text()}`);
      await response.body?.pipeTo(new WritableStream());
      return response.headers;
    };
  }
  const send = (...request: Parameters<typeof ready>) => ready(...request)();

  /** Returns the item's address. Its title is its own, and so is its path. */
  async function create(body: string, collection = "documents", title: string = randomUUID()) {
    return (await send(`POST /${collection}`, { title, body })).get("location") as string;
  }

  /** A search would wait for this too, but on a busy machine for longer than a connection may be silent. */
  async function indexed() {
    for (const name of [searchCursor, linksCursor]) {
      const { head } = await readPosition(db, name);
      while ((await readPosition(db, name)).cursor < head) await sleep(20);
    }
    while ((await lastUnscrubbed(db)) !== null || (await findLeftover(db))) await sleep(20);
  }

  return { url, ...people, asPerson, ready, send, create, indexed };
}

export type Workspace = Awaited<ReturnType<typeof signIn>>;

/** Sets things up, and returns what is measured. */
export type Case = (workspace: Workspace) => Promise<() => Promise<unknown>>;

export const from = (version: number) => ({ headers: { "if-match": `"v${version}"` } });

export const times = <Value>(length: number, make: (index: number) => Value) =>
  Array.from({ length }, (_, index) => make(index));
