import type { Item } from "@/lib/client";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { commonText } from "../remote/history";
import type { Synced } from "../state";
import { plainText, readPage } from "../text/encoding";
import { refuseConflictMarkers, refuseNewlyPrivate } from "../text/refusals";
import { itemOf } from "../types";
import { type Context, type Outcome, readPlanned } from "./context";
import { lastSynced } from "./last-synced";
import { keepReplaced } from "./overlaps";
import { mergeWithChoice, reportOverlap } from "./page-overlaps";
import { sendMerged, untilSaved } from "./save-page";

/** Merges once, and gives the result to whichever side lacks it: the workspace first, and then the disk. */
async function exchange(
  context: Context,
  last: Synced,
  item: Item,
  file: ReturnType<typeof readPlanned>,
): Promise<Outcome> {
  const { state, writer, settings } = context;
  const { path } = last.pair;
  const page = readPage(file.bytes, settings.encoding);
  const sides = { base: last.text, mine: page.text, theirs: plainText(item.body) };
  const { merged, keep } = mergeWithChoice(context, last.pair, sides);
  if (merged === undefined) return reportOverlap(context, last.pair, item, sides);

  const [isSent, isReceived] = [merged !== sides.theirs, merged !== sides.mine];
  if (isSent) refuseConflictMarkers(sides.mine, sides.theirs, sides.base);
  if (isSent && !last.pair.isPrivate) refuseNewlyPrivate(merged, sides.theirs);
  const bytes = isReceived ? page.withText(merged) : file.bytes;
  const note = keep === "theirs" ? keepReplaced(context, path, file) : undefined;
  const verb = isSent && isReceived ? "merged" : isSent ? "sent" : "received";
  const outcome = isSent || isReceived ? ({ verb, path, note } as const) : undefined;
  if (context.isDryRun) return outcome;

  const saved = isSent ? await sendMerged(context, last, item, sides.mine, merged) : item;
  // A name that follows the title has just changed with it, but a file keeps its name.
  const isRenamed =
    last.pair.isRenamed || (saved.path !== item.path && item.path === last.pair.remotePath) || undefined;
  const [pair, version] = [{ ...last.pair, isRenamed, attempts: undefined }, String(saved.version)];
  if (isSent && isReceived) state.save({ pair: { ...pair, hash: file.hash, merged: version }, text: sides.mine });
  const synced = { pair: { ...pair, hash: hashOf(bytes), version, merged: undefined }, text: merged };
  if (isReceived) await writer.change({ from: { path, hash: file.hash }, to: path, synced }, bytes);
  else state.save(synced);
  return outcome;
}

export async function reconcilePage(context: Context, action: ActionOf<"reconcile">): Promise<Outcome> {
  const { collection, id } = itemOf(action.remote);
  const first = await context.client[collection].get(id);
  let last = await lastSynced(context, action, first);
  return untilSaved(first, async (item) => {
    // Without `heldVersion`, or a page that is being typed in would be stale again by each save.
    if (item !== first) last = await commonText(context.client, last, item);
    return exchange(context, last, item, readPlanned(context, action.file));
  });
}
