import type { Client, Item } from "@/lib/client";
import type { Synced } from "../state";
import { plainText } from "../text/encoding";
import { mergePage } from "../text/merge-page";
import { itemOf, unsynced } from "../types";
import { textAt } from "./history";

/** Each costs a request and a merge. A live sitting counts as one. */
export const mostVersions = 30;

/**
 * A file can get later versions of its page by other ways than sync: by `git pull`, or from the copy that an overlap
 * showed. Taken for its own edits, they would bring back what was since reworded or removed. So the merge starts from
 * the last version whose edits the file holds, as it would had a sync run just then.
 */
export async function heldVersion(client: Client, last: Synced, item: Item, mine: string, shown = 0): Promise<Synced> {
  const reached = Number(last.pair.merged ?? last.pair.version);
  const isBetween = (version: number) => version > reached && version < item.version;
  if (last.text === undefined || [last.text, plainText(item.body)].includes(mine) || !isBetween(reached + 1))
    return last;
  const { collection, id } = itemOf(last.pair);
  const { items } = await client[collection].versions(id, { grouped: true, limit: mostVersions }).page();
  const versions = new Set([shown, ...items.map(({ version }) => version)].filter(isBetween));
  let held = last;
  for (const version of [...versions].sort((a, b) => a - b)) {
    const text = await textAt(client, last.pair, version);
    if (text === undefined || mergePage({ base: held.text, mine, theirs: text }) !== mine) continue;
    held = { pair: { ...last.pair, version: String(version), merged: undefined, hash: unsynced }, text };
    if (text === mine) break;
  }
  return held;
}
