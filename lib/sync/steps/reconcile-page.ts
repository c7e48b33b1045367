import type { Item } from "@/lib/client";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { heldVersion } from "../remote/held-version";
import { commonText } from "../remote/history";
import type { Synced } from "../state";
import { plainText, readPage } from "../text/encoding";
import { mergePage, overlapsIn, type PageSides, settlePage } from "../text/merge-page";
import { refuseConflictMarkers, refuseNewlyPrivate } from "../text/refusals";
import { itemOf, type Pair, unsynced } from "../types";
import { type Context, choiceFor, type Outcome, readPlanned } from "./context";
import { keepReplaced, neverSynced, shownOf, showOverlap } from "./overlaps";
import { sendMerged, untilSaved } from "./save-page";

function mergeWithChoice(context: Context, pair: Pair, sides: PageSides) {
  const [merged, keep] = [mergePage(sides), choiceFor(context, pair.path)];
  if (merged !== undefined || !keep) return { merged };
  const seen = shownOf(context, pair.path, pair.ref);
  const isOutdated = sides.base !== undefined && Number(seen?.version) < Number(pair.version);
  const shown = (isOutdated ? sides.base : seen?.text) ?? sides.theirs;
  const settled = settlePage({ ...sides, theirs: shown }, keep);
  return { merged: mergePage({ base: shown, mine: settled, theirs: sides.theirs }), keep };
}

function reportOverlap(context: Context, { ref, path }: Pair, item: Item, sides: PageSides) {
  const reason = sides.base === undefined ? neverSynced : "Its edits overlap with those in Keepboth.";
  const shown = { ref, version: String(item.version), text: sides.theirs };
  const bytes = () => Buffer.from(sides.theirs);
  return showOverlap(context, { path, reason, shown, overlaps: overlapsIn(sides), bytes });
}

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

export async function reconcilePage(context: Context, { pair, file, remote }: ActionOf<"reconcile">): Promise<Outcome> {
  const { client, state } = context;
  const { ref, isPrivate } = remote;
  const { collection, id } = itemOf(remote);
  const first = await client[collection].get(id);
  let last: Synced = pair
    ? { pair: { ...pair, isPrivate }, text: state.textOf(pair) }
    : {
        pair: {
          ref,
          path: file.path,
          hash: unsynced,
          remotePath: first.path,
          version: String(first.version),
          isPrivate,
        },
      };
  return untilSaved(first, async (item) => {
    last = await commonText(client, last, item);
    // Only once, or a page that is being typed in would be stale again by each save.
    if (item === first) {
      const { text } = readPage(readPlanned(context, file).bytes, context.settings.encoding);
      last = await heldVersion(client, last, item, text, Number(shownOf(context, file.path, ref)?.version ?? 0));
    }
    return exchange(context, last, item, readPlanned(context, file));
  });
}
