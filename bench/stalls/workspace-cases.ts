import { randomBytes } from "node:crypto";
import { limits } from "@/lib/contract/limits";
import { vocabulary } from "../prose";
import { texts } from "./texts";
import { type Case, from } from "./workspace";

/** A save with a field that the server ignores, but must parse. */
const padded =
  (json: () => string): Case =>
  async ({ create, ready }) =>
    ready(`PUT ${await create("")}`, Buffer.from(`{"body":"","padding":${json()}}`), from(1));

const values = limits.requestTokens / 2 - 10;
const keys = Math.floor(limits.requestTokens / 3) - 10;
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
  "JSON: 2,000,000 tokens, keys": padded(() => `{${Array.from({ length: keys }, (_, key) => `"k${key}":1`)}}`),

  async "batch: 500 new items, 31 MB"({ ready }) {
    const operations = Array.from({ length: limits.batchOperations }, () => {
      return { op: "create", collection: "documents", title: "Batch", body: texts.prose(63_000) };
    });
    return ready("POST /batch", { operations }, { headers: { "idempotency-key": "batch" } });
  },

  async "batch: 12 versions of 5 MiB"({ create, ready }) {
    const id = Number((await create(texts.prose())).split("/").at(-1));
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

/** These need the folder `many`. */
export const workspaceCases: Record<string, Case> = {
  async "move a folder of 10,000 items"({ ready, send }) {
    const tag = (await send("GET /folders/many")).get("etag") as string;
    return ready("PATCH /folders/many", { path: "moved" }, { headers: { "if-match": tag } });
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
};
