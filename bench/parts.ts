// npm run bench:parts    What 100 parallel appends to a 115 KB document cost: as edits, and by reading and saving.
import assert from "node:assert/strict";
import { type Client, createClient } from "@/lib/client";
import { itemMaker } from "./prose";
import { printTable, withServer, withWorkspace } from "./served";

const lines = Array.from({ length: 100 }, (_, line) => `- Entry ${line}\n`);

const makeItem = itemMaker();
let start = "# Log\n\n# Notes\n\n";
while (Buffer.byteLength(start) < 115_000) start += `${makeItem().body}\n\n`;

type Append = (documents: Client["documents"], id: number, text: string) => Promise<unknown>;

const ways: Record<string, Append> = {
  "read and save": (documents, id, text) =>
    documents.update(id, ({ body }) => ({ body: body + text }), { attempts: 1000 }),
  append: (documents, id, text) => documents.edit(id, { edits: [{ op: "append", text }] }),
  "append to a section": (documents, id, text) =>
    documents.edit(id, { edits: [{ op: "append", text, section: "log" }] }),
};

async function measure(url: string, append: Append) {
  const { documents } = createClient({ url });
  const { id } = await documents.create({ title: "Log", body: start });
  const cost = { requests: 0, up: 0, down: 0 };
  const counting: typeof fetch = async (input, init) => {
    const response = await fetch(input, init);
    const bytes = await response.arrayBuffer();
    cost.requests++;
    cost.up += Buffer.byteLength(String(init?.body ?? ""));
    cost.down += bytes.byteLength;
    return new Response(bytes, response);
  };
  const counted = createClient({ url, fetch: counting }).documents;
  const started = performance.now();
  await Promise.all(lines.map((line) => append(counted, id, line)));
  const milliseconds = performance.now() - started;
  assert.deepEqual((await documents.get(id)).body.match(/^- Entry \d+\n/gm)?.sort(), lines.toSorted());
  return { ...cost, milliseconds };
}

await withWorkspace((location) =>
  withServer(location, async (url) => {
    const rows = [];
    let first: number | undefined;
    for (const [name, append] of Object.entries(ways)) {
      const { requests, up, down, milliseconds } = await measure(url, append);
      first ??= milliseconds;
      rows.push([name, String(requests), up / 1000, down / 1000, milliseconds, (milliseconds / first).toFixed(3)]);
    }
    printTable(["Way", "Requests", "Bodies up, KB", "Bodies down, KB", "Time, ms", "Time over the first row"], rows);
  }),
);
