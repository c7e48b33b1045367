import type { Located } from "@/lib/client";
import { hashIn } from "../hash";
import { unlessMissing } from "../remote/history";
import type { Records } from "../state";
import { type Pair, refOf } from "../types";
import { type Context, remotePathOf } from "./context";

type Creation = Records["creation"];
type Created = Pick<Pair, "ref" | "version">;

async function* pagesMade({ client }: Context, found: Located[], { text }: Creation): AsyncGenerator<Created> {
  for (const one of found) {
    if (one.kind !== "item") continue;
    const first = await unlessMissing(client[one.collection].version(one.id, 1));
    if (first?.body === text) yield { ref: refOf(one), version: "1" };
  }
}

async function* filesMade(
  { client }: Context,
  path: string,
  { hash }: Creation,
  live: ReadonlyMap<string, unknown>,
): AsyncGenerator<Created> {
  for await (const one of client.files.versions(path)) {
    const ref = `files/${one.id}` as const;
    if (hashIn(one) === hash && live.has(ref)) yield { ref, version: one.version };
  }
}

/** Pairs a file with what a run made of it before the answer was lost, though either may have changed or moved since. */
export async function findLostCreations(context: Context, live: ReadonlyMap<string, unknown>) {
  const { client, state } = context;
  for (const [path, creation] of state.records.all("creation")) {
    const { hash, text, isPrivate } = creation;
    const remotePath = remotePathOf(context, path);
    const made =
      text === undefined
        ? filesMade(context, remotePath, creation, live)
        : pagesMade(context, (await client.locate([remotePath])).flat(), creation);
    for await (const created of made) {
      if (state.pairs.has(created.ref)) continue;
      for (const pair of state.pairs.values()) if (pair.path === path) state.forget(pair);
      state.save({ pair: { ...created, path, hash, remotePath, isPrivate }, text });
      break;
    }
    state.records.set("creation", path, undefined);
  }
}
