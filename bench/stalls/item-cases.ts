import { limits } from "@/lib/contract/limits";
import { headings, texts, wordless } from "./texts";
import { type Case, from, times, type Workspace } from "./workspace";

const saves = Object.entries(texts).map(([kind, make]): [string, Case] => [
  `save 5 MiB over 5 MiB: ${kind}`,
  async ({ create, ready }) => ready(`PUT ${await create(make())}`, { body: make() }, from(1)),
]);

export const large = texts.prose();
const plain = wordless();

/** A large item whose versions each add a line. */
export async function withHistory({ create, send }: Workspace, versions: number, body = large) {
  const item = await create(body);
  for (let version = 2; version <= versions; version++) {
    const edits = [{ op: "append", text: `Line ${version}` }];
    await send(`POST ${item}/edits`, { edits }, { headers: { prefer: "return=minimal" } });
  }
  return item;
}

function mcp({ ready }: Workspace, name: string, input: object) {
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  return ready("POST /mcp", message, { headers: { accept: "application/json, text/event-stream" } });
}

/** The heaviest requests about one item. */
export const itemCases: Record<string, Case> = {
  ...Object.fromEntries(saves),

  "save 5 MiB with other line ends": async ({ create, ready }) =>
    ready(`PUT ${await create(large)}`, { body: large.replaceAll("\n\n", "\r\n") }, from(1)),

  "merge 5 MiB": async (workspace) =>
    workspace.ready(`POST ${await withHistory(workspace, 2)}/merge`, { base_version: 1, body: `First\n\n${large}` }),

  async "100 edits to 5 MiB"({ create, ready }) {
    const item = await create(times(limits.edits, (index) => `<${index}>\n`).join("") + large);
    const edits = times(limits.edits, (index) => ({ op: "replace", old: `<${index}>`, new: "done" }));
    return ready(`POST ${item}/edits`, { edits });
  },

  "read 5 MiB, 31 deltas deep": async (workspace) =>
    workspace.ready(`GET ${await withHistory(workspace, 32, wordless())}/versions/32`),

  async "list 32 rewrites of 5 MiB, read and restore one"({ create, send }) {
    const kept = large.slice(0, 1000);
    const item = await create(kept + wordless());
    const headers = { "if-match": "*", prefer: "return=minimal" };
    // Each is stored as a delta that is nearly as large as the text.
    for (let version = 1; version < 32; version++) await send(`PUT ${item}`, { body: kept + wordless() }, { headers });
    return async () => {
      await send(`GET ${item}/versions`);
      await send(`GET ${item}/versions/32`);
      await send(`POST ${item}/restore`, { from_version: 31 }, from(32));
    };
  },

  async "a stale save and a refused merge of 5 MiB of escapes"({ create, send, ready }) {
    const item = await create(texts.escapes());
    await send(`PUT ${item}`, { body: texts.escapes() }, from(1));
    const merge = ready(`POST ${item}/merge`, { base_version: 1, body: texts.escapes() }, { status: 409 });
    return async () => {
      await send(`PUT ${item}`, { body: "" }, { ...from(1), status: 412 });
      await merge();
    };
  },

  "import 5 MiB over 5 MiB": async (workspace) =>
    workspace.ready(`POST ${await withHistory(workspace, 2, plain)}/import`, {
      base_version: 1,
      body: `First\n\n${plain}`,
    }),

  async "outline and a section of 250,000 headings"({ create, send }) {
    const item = await create(headings());
    return async () => {
      await send(`GET ${item}/outline`);
      await send(`GET ${item}/sections/heading-249999`);
    };
  },

  async "outline, links, export and broken links of 5 MiB"({ create, send }) {
    const item = await create(texts.links());
    return async () => {
      for (const part of ["outline", "links", "export"]) await send(`GET ${item}/${part}`);
      await send("POST /broken-links", { items: [{ collection: "documents", id: Number(item.split("/").at(-1)) }] });
    };
  },

  async "backlinks from 30,000 links"({ create, send, ready }) {
    const item = (await send("POST /documents", { title: "Target", path: "target.md" })).get("location");
    const links = times(limits.linksInItem, (index) => `[a](${index}/../target.md)\n\n`).join("");
    for (let count = 0; count < 3; count++) await create(links);
    return ready(`GET ${item}/backlinks`);
  },

  async "publish 5 MiB, and read the page"({ create, send }) {
    const item = await create(large, "articles");
    return async () => {
      await send(`PUT ${item}/publication`, { version: 1 });
      await send(`GET ${item.replace("articles", "p")}`);
    };
  },

  async "erase 5 MiB with 8 versions"({ create, send, ready }) {
    const item = await create(wordless());
    for (let version = 1; version < 7; version++) await send(`PUT ${item}`, { body: wordless() }, from(version));
    await send(`PUT ${item}`, { body: large }, from(7));
    await send(`DELETE ${item}`, undefined, from(8));
    return ready(`DELETE ${item}/forever`, undefined, from(9));
  },

  async "MCP: create, read and edit 5 MiB"(workspace) {
    const path = "agent.md";
    const calls = [
      mcp(workspace, "create", { title: "Agent", path, body: large }),
      mcp(workspace, "read", { path }),
      mcp(workspace, "edit", { path, edits: [{ op: "append", text: "More" }] }),
    ];
    return async () => {
      for (const call of calls) await call();
    };
  },

  async "a refused merge with 20,000 overlaps"({ create, send, ready }) {
    const side = (word: string) =>
      times(20_000, (index) => `Line ${index} is ${word} today.\n\nKept ${index}.\n\n`).join("");
    const item = await create(side("red"));
    await send(`PUT ${item}`, { body: side("green") }, from(1));
    return ready(`POST ${item}/merge`, { base_version: 1, body: side("blue") }, { status: 409 });
  },
};
