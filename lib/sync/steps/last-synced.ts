import type { Item } from "@/lib/client";
import type { ActionOf } from "../plan/actions";
import { heldVersion } from "../remote/held-version";
import { commonText } from "../remote/history";
import type { Synced } from "../state";
import { readPage } from "../text/encoding";
import { unsynced } from "../types";
import { type Context, readPlanned } from "./context";
import { shownOf } from "./overlaps";

/** What a page and its file are merged from. It has no text if the two have never been synced. */
export async function lastSynced(context: Context, { pair, file, remote }: ActionOf<"reconcile">, item: Item) {
  const { client, state, settings } = context;
  const { ref, isPrivate } = remote;
  const recorded: Synced = pair
    ? { pair: { ...pair, isPrivate }, text: state.textOf(pair) }
    : {
        pair: { ref, path: file.path, hash: unsynced, remotePath: item.path, version: String(item.version), isPrivate },
      };
  const last = await commonText(client, recorded, item);
  const { text } = readPage(readPlanned(context, file).bytes, settings.encoding);
  return heldVersion(client, last, item, text, Number(shownOf(context, file.path, ref)?.version ?? 0));
}
