import { randomBytes } from "node:crypto";
import { limits } from "@/lib/contract/limits";
import { vocabulary } from "../prose";
import { texts, wordless } from "./texts";
import { type Case, from, times } from "./workspace";

/** A save with a field that the server ignores, but must parse. */
const padded =
  (json: () => string, field = "padding"): Case =>
  async ({ create, ready }) =>
    ready(`PUT ${await create("")}`, Buffer.from(`{"body":"","${field}":${json()}}`), from(1));

const values = limits.requestTokens / 2 - 10;
const keys = Math.floor(limits.requestTokens / 3) - 10;
const manyKeys = () => `{${times(keys, (key) => `"k${key}":1`)}}`;
const nearlyAll = limits.requestBytes - 1000;

const searches = [
  "the",
  '"of the"',
  "the of a",
  vocabulary.slice(0, 60).join(" "),
  `"${vocabulary.slice(0, 60).join(" ")}"`,
  "的",
  "see",
];

/** The largest bodies. */
export const bodyCases: Record<string, Case> = {
  "JSON: 32 MiB of text": padded(() => `"${"é\\n".repeat(nearlyAll / 4)}"`),
  "JSON: 2,000,000 tokens, numbers": padded(() => `[${Array(values).fill("1.0")}]`),
  "JSON: 2,000,000 tokens, keys": padded(manyKeys),
  "JSON: 2,000,000 tokens, keys in a field that takes anything": padded(manyKeys, "updated_at"),

  async "MCP: the most tokens"({ ready }) {
    const message = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list","arguments":{${times(Math.floor(limits.mcpTokens / 3) - 20, (key) => `"k${key}":1`)}}}}`;
    return ready("POST /mcp", Buffer.from(message), { headers: { accept: "application/json, text/event-stream" } });
  },

  async "batch: 500 new items, 31 MB"({ ready }) {
    const operations = Array.from({ length: limits.batchOperations }, () => {
      return { op: "create", collection: "documents", title: "Batch", body: texts.prose(63_000) };
    });
    return ready("POST /batch", { operations }, { headers: { "idempotency-key": "batch" } });
  },

  async "batch: 12 versions of 5 MiB"({ create, ready }) {
    const id = Number((await create(wordless())).split("/").at(-1));
    const operations = Array.from({ length: 12 }, (_, index) => {
      return { op: "update", collection: "documents", id, version: index + 1, title: `Title ${index}` };
    });
    return ready("POST /batch", { operations });
  },

  async "a file of 100 MiB: up, down and deleted"({ ready, send }) {
    const upload = ready("PUT /files/large.bin", randomBytes(limits.fileBytes), { headers: { "if-none-match": "*" } });
    return async () => {
      await upload();
      const tag = (await send("GET /files/large.bin")).get("etag") as string;
      await send("DELETE /files/large.bin?forever=true", undefined, { headers: { "if-match": tag } });
    };
  },
};

/** What is loaded or built only when it is first asked for. */
export const firstCases: Record<string, Case> = {
  "the first /openapi.json": async ({ ready }) => ready("GET /openapi.json"),
  "the first page": async ({ ready, asPerson }) => ready("GET /", undefined, { headers: asPerson }),
};

/** These need the folder `many`. */
export const workspaceCases: Record<string, Case> = {
  async "move a folder of 10,000 items"({ ready, send }) {
    const tag = (await send("GET /folders/many")).get("etag") as string;
    return ready("PATCH /folders/many", { path: "moved" }, { headers: { "if-match": tag } });
  },

  async "the longest lists"({ send }) {
    return async () => {
      for (const list of ["documents", "tree", "changes"]) await send(`GET /${list}?limit=${limits.pageSize}`);
    };
  },

  "hand over 10,000 items": async ({ ready, leaverId, adminId, asPerson }) =>
    ready(`POST /people/${leaverId}/handover`, { to: adminId, personal: true }, { headers: asPerson }),

  async "the slowest searches"({ create, send }) {
    for (const make of [texts.prose, texts.Chinese]) await create(make());
    return async () => {
      for (const words of searches) await send(`GET /search?limit=${limits.pageSize}&q=${encodeURIComponent(words)}`);
    };
  },

  "export everything": async ({ ready }) => ready("GET /export"),

  async "move a folder of 255 MiB"({ ready, send }) {
    const [body, headers] = ["—".padEnd(limits.bodyBytes - 2), { prefer: "return=minimal" }];
    for (let count = 0; count < 51; count++)
      await send("POST /documents", { title: "Large", folder: "large", body }, { headers });
    const tag = (await send("GET /folders/large")).get("etag") as string;
    return ready("PATCH /folders/large", { path: "larger" }, { headers: { "if-match": tag } });
  },
};
