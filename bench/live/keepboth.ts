import { randomUUID } from "node:crypto";
import { ChangeSet } from "@codemirror/state";
import WebSocket from "ws";
import { type DatabaseLocation, openDatabase } from "@/db/database";
import { addPerson, hashPassword } from "@/lib/access/people";
import { createToken } from "@/lib/access/tokens";
import { createClient } from "@/lib/client";
import { LiveClient } from "@/lib/live/client/live-client";
import { startServer } from "../served";
import type { Editor, Seat, Target } from "./target";

async function addTypist(location: DatabaseLocation, name: string) {
  const database = await openDatabase(location);
  const person = { name, email: `${randomUUID()}@example.com`, role: "admin" } as const;
  const passwordHash = await hashPassword(randomUUID());
  const { id } = await database.write((tx) => addPerson(tx, person, passwordHash));
  return (await createToken(database, id, { name }).finally(database.close)).token;
}

export function joinLive(url: string, id: number, headers: Record<string, string>, { place, heard }: Seat) {
  const open = () => new WebSocket(`${url.replace("http", "ws")}/documents/${id}/live`, { headers });
  return new Promise<Editor>((resolve, reject) => {
    let at = 0;
    const type = (insert: string) =>
      client.type({ body: ChangeSet.of({ from: at++, insert }, client.text.body.length) });
    const client: LiveClient = new LiveClient(
      { editor: randomUUID(), open },
      {
        joined() {
          at = Math.floor(client.text.body.length * place);
          client.moveCursor({ field: "body", anchor: at, head: at });
          resolve({ type, close: () => client.close() });
        },
        changed({ body }) {
          at = body?.mapPos(at) ?? at;
          body?.iterChanges((_from, _to, _start, _end, inserted) => heard(inserted.toString()));
        },
        closed: (_, detail) => reject(new Error(detail)),
        setAside() {
          throw new Error("A typist was cut off.");
        },
        updated() {},
      },
    );
  });
}

/** The production server in team mode, so that every step's access is checked. */
export async function startKeepboth(location: DatabaseLocation): Promise<Target> {
  const token = await addTypist(location, "Benchmark");
  const { port, stop } = await startServer(location);
  const url = `http://127.0.0.1:${port}`;
  const { documents } = createClient({ url, token });
  return {
    name: "Keepboth",
    stop,
    async open(body, seats) {
      const { id } = await documents.create({ title: "Meeting", body });
      await documents.setLive(id, await documents.live(id), true);
      return Promise.all(seats.map((seat) => joinLive(url, id, { authorization: `Bearer ${token}` }, seat)));
    },
  };
}
