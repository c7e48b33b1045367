import { type Client, type Item, NotFoundError } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { hashIn, hashOf } from "../hash";
import type { Synced } from "../state";
import { plainText } from "../text/encoding";
import { itemOf, type Pair, unsynced } from "../types";

export const unlessMissing = <Answer>(request: Promise<Answer>) =>
  request.catch((error) => {
    if (error instanceof NotFoundError) return undefined;
    throw error;
  });

/** The last version up to `version` that the page still has, and whether the page has been moved since. */
export async function lastVersionUpTo(client: Client, pair: Pair, version: number) {
  const { collection, id } = itemOf(pair);
  let hasMoved = false;
  for await (const one of client[collection].versions(id)) {
    if (one.version <= version) return { version: one.version, hasMoved };
    hasMoved ||= one.moved !== null;
  }
  return undefined;
}

export async function textAt(client: Client, pair: Pair, version: number) {
  const { collection, id } = itemOf(pair);
  const found = await unlessMissing(client[collection].version(id, version));
  return found && plainText(found.body);
}

/** A guarded save can only have made the version after its guard, so the history tells whether it was made. */
async function afterAttempts(client: Client, { pair, text }: Synced, item: Item): Promise<Synced> {
  for (const attempt of pair.attempts ?? []) {
    const made = Number(attempt.from) + 1;
    const saved = made > item.version ? undefined : await textAt(client, pair, made);
    if (saved === undefined || hashOf(saved) !== attempt.result) continue;
    const reached = saved === attempt.text ? { version: String(made), merged: undefined } : { merged: String(made) };
    [pair, text] = [{ ...pair, ...reached, hash: unsynced }, attempt.text];
  }
  // One that the page has not moved on from may still be on its way.
  const open = pair.attempts?.filter(({ from }) => Number(from) === item.version);
  return { pair: { ...pair, attempts: open?.length ? open : undefined }, text };
}

/**
 * The text that a page and its file both come from. That is the last synced one, unless a save was made whose answer
 * was lost, or a restored backup lacks it: the file then holds edits to the last text that the backup has.
 */
export async function commonText(client: Client, last: Synced, item: Item): Promise<Synced> {
  const { pair, text } = await afterAttempts(client, last, item);
  const reached = Number(pair.merged ?? pair.version);
  const isNext = item.version === reached || item.version === reached + 1;
  if (isNext || (await lastVersionUpTo(client, pair, reached))?.version === reached) return { pair, text };
  const kept = await lastVersionUpTo(client, pair, Number(pair.version));
  if (!kept) return { pair };
  const isRenamed = pair.isRenamed || (!kept.hasMoved && item.path !== pair.remotePath) || undefined;
  return {
    pair: { ...pair, version: String(kept.version), merged: undefined, hash: unsynced, isRenamed },
    text: await textAt(client, pair, kept.version),
  };
}

/** The hashes that a file has had since it was synced, newest first. Undefined if that version is not in its history. */
export async function hashesSince(client: Client, pair: Pair, path: string): Promise<string[] | undefined> {
  const hashes: string[] = [];
  for await (const one of client.files.versions(path, { limit: limits.pageSize })) {
    if (one.version === pair.version) return hashes;
    if (`files/${one.id}` === pair.ref) hashes.push(hashIn(one));
  }
  return undefined;
}
