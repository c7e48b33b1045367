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
import { type Context, choiceFor, type Outcome, readPlanned } from "./context";
import { keepReplaced, neverSynced, shownOf, showOverlap } from "./overlaps";

/** A page that people are typing in may refuse a save right after it was read. */
const mostSaves = 50;

/** A title follows its file's heading or name for as long as it is the one that they give. */
export function titleAfter(item: Item, text: string, path: string): string | undefined {
  return item.title === titleOf(plainText(item.body), item.path) ? titleOf(text, path) : undefined;
}

/** Records the attempt first, so that a later run can tell whether a save whose answer never came was made. */
async function send({ state, sender }: Context, last: Synced, item: Item, mine: string, merged: string) {
  refuseConflictMarkers(merged, plainText(item.body));
  const body = inStyleOf(item.body, merged);
  if (!fitsBodyLimit(body)) throw tooLarge();
  const attempt = { from: String(item.version), result: hashOf(merged), text: mine };
  state.save({ ...last, pair: { ...last.pair, attempts: [...(last.pair.attempts ?? []), attempt] } });
  const { ref } = last.pair;
  return sender.savePage({ ref, version: item.version }, { body, title: titleAfter(item, merged, item.path) });
}

function mergeWithChoice(context: Context, pair: Pair, sides: PageSides) {
  const [merged, keep] = [mergePage(sides), choiceFor(context, pair.path)];
  if (merged !== undefined || !keep) return { merged };
  const shown = shownOf(context, pair.path, pair.ref)?.text ?? sides.theirs;
  const settled = settlePage({ ...sides, theirs: shown }, keep);
  return { merged: mergePage({ base: shown, mine: settled, theirs: sides.theirs }), keep };
}

/** Merges a page and its file, and gives the result to whichever lacks it: the workspace first, and then the disk. */
export async function reconcilePage(context: Context, action: ActionOf<"reconcile">): Promise<Outcome> {
  const { client, state, writer, settings, isDryRun } = context;
  const { ref, isPrivate } = action.remote;
  const { path } = action.file;
  const { collection, id } = itemOf(action.remote);
  let item = await client[collection].get(id);
  const fresh = { ref, path, hash: unsynced, remotePath: item.path, version: String(item.version), isPrivate };
  let last: Synced = action.pair ? { pair: action.pair, text: state.textOf(action.pair) } : { pair: fresh };
  if (action.pair) last = await commonText(client, last, item);
  const file = readPlanned(context, action.file);
  const page = readPage(file.bytes, settings.encoding);
  const mine = page.text;

  for (let saves = 1; saves <= mostSaves; saves++) {
    const theirs = plainText(item.body);
    const sides = { base: last.text, mine, theirs };
    const { merged, keep } = mergeWithChoice(context, last.pair, sides);
    if (merged === undefined) {
      const reason = last.text === undefined ? neverSynced : "Its edits overlap with those in Keepboth.";
      const shown = { ref, version: String(item.version), text: theirs };
      return showOverlap(context, {
        path,
        reason,
        shown,
        overlaps: overlapsIn(sides),
        bytes: () => Buffer.from(theirs),
      });
    }
    const [isSent, isReceived] = [merged !== theirs, merged !== mine];
    const bytes = isReceived ? page.withText(merged) : file.bytes;
    const note = keep === "theirs" ? keepReplaced(context, path, file) : undefined;
    const outcome =
      isSent || isReceived
        ? ({ verb: isSent && isReceived ? "merged" : isSent ? "sent" : "received", path, note } as const)
        : undefined;
    if (isDryRun) {
      if (isSent) refuseConflictMarkers(merged, theirs);
      return outcome;
    }
    let pair: Pair = { ...last.pair, isPrivate, attempts: undefined };
    if (isSent) {
      const before = item;
      try {
        item = await send(context, last, item, mine, merged);
      } catch (error) {
        if (!(error instanceof ConflictError) || error.deleted) throw error;
        item = error.current;
        // An earlier attempt may be what came first, and a restore may have.
        if (action.pair) last = await commonText(client, last, item);
        if (action.pair) state.save(last);
        else state.forget(last.pair);
        continue;
      }
      // A name that follows the title has just changed with it, but a file keeps its name.
      if (item.path !== before.path && before.path === pair.remotePath) pair = { ...pair, isRenamed: true };
      if (isReceived) state.save({ pair: { ...pair, hash: file.hash, merged: String(item.version) }, text: mine });
    }
    const synced = {
      pair: { ...pair, hash: hashOf(bytes), version: String(item.version), merged: undefined },
      text: merged,
    };
    if (isReceived) await writer.change({ from: { path, hash: file.hash }, to: path, synced }, bytes);
    else state.save(synced);
    return outcome;
  }
  throw new Overtaken();
}
