import { ConflictError, type Item } from "@/lib/client";
import { fitsBodyLimit } from "@/lib/contract/fields";
import { titleOf } from "@/lib/transfer/read-markdown";
import { tooLarge } from "@/lib/transfer/unreadable";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { commonText } from "../remote/history";
import type { Synced } from "../state";
import { inStyleOf, plainText, readPage } from "../text/encoding";
import { mergePage, overlapsIn, type PageSides, refuseConflictMarkers, settlePage } from "../text/merge-page";
import { itemOf, Overtaken, type Pair, unsynced } from "../types";
import { type Context, choiceFor, type Outcome, readPlanned, wasRefused } from "./context";
import { keepReplaced, neverSynced, shownOf, showOverlap } from "./overlaps";

/** A page that people are typing in may refuse a save right after it was read. */
const mostSaves = 50;

/** A title follows its file's heading or name for as long as it is the one that they give. */
export function titleAfter(item: Item, text: string, path: string): string | undefined {
  return item.title === titleOf(plainText(item.body), item.path) ? titleOf(text, path) : undefined;
}

/** Records the attempt first, so that a later run can tell whether a save whose answer never came was made. */
async function send({ state, sender }: Context, last: Synced, item: Item, mine: string, merged: string) {
  const body = inStyleOf(item.body, merged);
  if (!fitsBodyLimit(body)) throw tooLarge();
  const attempt = { from: String(item.version), result: hashOf(merged), text: mine };
  const earlier = last.pair.attempts?.filter(({ result }) => result !== attempt.result) ?? [];
  state.save({ ...last, pair: { ...last.pair, attempts: [...earlier, attempt] } });
  const changes = { body, title: titleAfter(item, merged, item.path) };
  return sender.savePage({ ref: last.pair.ref, version: item.version }, changes).catch((error) => {
    if (wasRefused(error)) state.save(last);
    throw error;
  });
}

function mergeWithChoice(context: Context, pair: Pair, sides: PageSides) {
  const [merged, keep] = [mergePage(sides), choiceFor(context, pair.path)];
  if (merged !== undefined || !keep) return { merged };
  const shown = shownOf(context, pair.path, pair.ref)?.text ?? sides.theirs;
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
  const bytes = isReceived ? page.withText(merged) : file.bytes;
  const note = keep === "theirs" ? keepReplaced(context, path, file) : undefined;
  const verb = isSent && isReceived ? "merged" : isSent ? "sent" : "received";
  const outcome = isSent || isReceived ? ({ verb, path, note } as const) : undefined;
  if (context.isDryRun) return outcome;

  const saved = isSent ? await send(context, last, item, sides.mine, merged) : item;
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
  let item = await client[collection].get(id);
  let last: Synced = pair
    ? { pair: { ...pair, isPrivate }, text: state.textOf(pair) }
    : {
        pair: { ref, path: file.path, hash: unsynced, remotePath: item.path, version: String(item.version), isPrivate },
      };
  for (let saves = 0; saves < mostSaves; saves++) {
    last = await commonText(client, last, item);
    try {
      return await exchange(context, last, item, readPlanned(context, file));
    } catch (error) {
      if (!(error instanceof ConflictError) || error.deleted) throw error;
      item = error.current;
    }
  }
  throw new Overtaken();
}
