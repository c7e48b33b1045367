import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { Gate } from "@/lib/access/gate";
import { getCheckpoint } from "@/lib/content/live/checkpoint";
import { endEditor, getLive, setLive } from "@/lib/content/live/setting";
import { getItem } from "@/lib/content/reading/items";
import { addItem, saveItem } from "@/lib/content/writing/items";
import { isRefusal } from "@/lib/contract/refusal";
import { LiveServer } from "@/lib/live/server/live-server";
import { problem } from "../../session/testing/fake-server";

const ref = { collection: "documents", id: 1 };
const statuses = { "precondition-failed": 412, "not-found": 404 };

/** Document 1 behind the server's own use cases and live rooms, on SQLite. Only HTTP and the sockets are left out. */
export async function realServer(text) {
  const { database } = await temporaryDatabase();
  const writer = { database, caller: localCaller };
  const errors = [];
  const links = new Set();
  const start = () => new LiveServer(database, new Gate(database, undefined, true), "workspace", (e) => errors.push(e));
  let live = start();
  await addItem(writer, "documents", text);
  await setLive(writer, ref, [1], true);

  const answers = new Map();
  function route(url, { method, headers, body }) {
    const ifMatch = [Number(headers["if-match"]?.match(/\d+/))];
    const [, editor] = url.split("/editors/");
    if (editor) return endEditor(database, localCaller, ref, editor);
    if (url.endsWith("/checkpoint")) return getCheckpoint(database, localCaller, ref);
    if (method === "GET") return (url.endsWith("/live") ? getLive : getItem)(database, localCaller, ref);
    if (url.endsWith("/live")) return setLive(writer, ref, ifMatch, JSON.parse(body).live);
    const key = headers["idempotency-key"];
    if (!answers.has(key)) answers.set(key, saveItem(writer, ref, { ifMatch }, JSON.parse(body)));
    return answers.get(key);
  }

  return {
    errors,
    handle: (url, init) =>
      route(url, init).then(Response.json, (error) => {
        if (!isRefusal(error) || !statuses[error.problem]) errors.push(error);
        return problem(statuses[error.problem] ?? 500, error.extra?.members);
      }),
    /** `link` has `deliver(data)` and `cut()`. */
    accept(link) {
      links.add(link);
      const ifOpen = (act) => (data) => links.has(link) && act(data);
      const deliver = (message) => link.deliver(typeof message === "string" ? message : JSON.stringify(message));
      return live.accept(localCaller, ref, { send: ifOpen(deliver), close: ifOpen(link.cut) });
    },
    /** Nothing more is heard from the old server, and the new one has only the database. */
    kill() {
      for (const link of links) link.cut();
      links.clear();
      void live.close();
      live = start();
    },
    close: () => live.close(),
  };
}
