import { limits } from "@/lib/contract/limits";
import { joinLive } from "../live/keepboth";
import { texts } from "./texts";
import { type Case, from, type Workspace } from "./workspace";

const times = <Value>(length: number, make: (index: number) => Value) =>
  Array.from({ length }, (_, index) => make(index));

const saves = Object.entries(texts).map(([kind, make]): [string, Case] => [
  `save 5 MiB over 5 MiB: ${kind}`,
  async ({ create, ready }) => ready(`PUT ${await create(make())}`, { body: make() }, from(1)),
]);

const large = texts.prose();

/** A large item whose versions each add a line. */
async function withHistory({ create, send }: Workspace, versions: number) {
  const item = await create(large);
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
    workspace.ready(`GET ${await withHistory(workspace, 32)}/versions/32`),

  async "outline, links and export of 5 MiB"({ create, send }) {
    const item = await create(texts.links());
    return async () => {
      for (const part of ["outline", "links", "export"]) await send(`GET ${item}/${part}`);
    };
  },

  async "publish 5 MiB, and read the page"({ create, send }) {
    const item = await create(large, "articles");
    return async () => {
      await send(`PUT ${item}/publication`, { version: 1 });
      await send(`GET ${item.replace("articles", "p")}`);
    };
  },

  async "erase 5 MiB with 8 versions"({ create, send, ready }) {
    const item = await create(large);
    for (let version = 1; version < 8; version++) await send(`PUT ${item}`, { body: texts.prose() }, from(version));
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

  async "live: join 5 MiB, type and checkpoint"({ url, token, create, send }) {
    const item = await create(large);
    const tag = (await send(`GET ${item}/live`)).get("etag") as string;
    await send(`PUT ${item}/live`, { live: true }, { headers: { "if-match": tag } });
    const join = (heard: () => void) =>
      joinLive(url, Number(item.split("/").at(-1)), { authorization: `Bearer ${token}` }, { place: 0.5, heard });
    return async () => {
      const typist = await join(() => {});
      await new Promise<void>((heard) => {
        const listener = join(() => listener.then(({ close }) => close()).then(heard));
        listener.then(() => typist.type("x"));
      });
      await send(`POST ${item}/live/checkpoint`);
      typist.close();
    };
  },

  async "list 1,000 of the longest comments"({ create, send, ready }) {
    const body = texts.prose(100_000);
    const item = await create(body);
    const text = large.slice(0, limits.commentCharacters);
    for (let start = 0; start < limits.commentPageSize; start += 20) {
      const comments = times(20, (index) => ({ text, version: 1, range: [index, index + limits.quoteCharacters] }));
      await Promise.all(comments.map((comment) => send(`POST ${item}/comments`, comment)));
    }
    await send(`PUT ${item}`, { body: `First\n\n${body}` }, from(1));
    return ready(`GET ${item}/comments`);
  },

  async "suggest 5 MiB, read and accept it"(workspace) {
    const item = await withHistory(workspace, 2);
    const suggest = workspace.ready(`POST ${item}/suggestions`, { base_version: 1, body: `First\n\n${large}` });
    return async () => {
      await suggest();
      await workspace.send(`GET ${item}/suggestions/1`);
      await workspace.send(`POST ${item}/suggestions/1/accept`, {});
    };
  },
};
