import { fitsBodyLimit } from "@/lib/contract/fields";
import { tooLarge } from "@/lib/transfer/unreadable";
import { hashOf } from "../hash";
import type { ActionOf } from "../plan/actions";
import { type Context, type Outcome, readPlanned, remotePathOf } from "../steps/context";
import { lastSynced } from "../steps/last-synced";
import { keepReplaced } from "../steps/overlaps";
import { mergeWithChoice, reportOverlap } from "../steps/page-overlaps";
import { titleAfter } from "../steps/save-page";
import { inStyleOf, readPage } from "../text/encoding";
import { refuseConflictMarkers, refuseNewlyPrivate } from "../text/refusals";
import { type Done, itemOf, type Pair, unsynced } from "../types";
import { gives, isLastSent } from "./decisions";
import type { OwnSuggestion } from "./own-suggestions";
import { reviewStateOf } from "./review-state";

const noteOf = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("; ") || undefined;

function describe(path: string, { state, partly, decided_by, decision_message }: OwnSuggestion, kept?: string): Done {
  const note = noteOf(
    partly && "in part",
    decided_by && `by ${decided_by}`,
    decision_message && `“${decision_message}”`,
    kept,
  );
  return { verb: state as Done["verb"], path, note };
}

/**
 * Merges the page's edits into the file, and keeps one open suggestion for all that then differs. Where the folder no
 * longer suggests, it only closes that, and leaves the rest to be saved.
 */
export async function suggestPage(
  context: Context,
  action: ActionOf<"reconcile">,
  tell: (done: Done) => void,
): Promise<Outcome> {
  const { client, sender, state, writer, settings, isDryRun } = context;
  const { collection, id } = itemOf(action.remote);
  const item = await client[collection].get(id);
  const last = await lastSynced(context, action, item);
  const { ref, path, isPrivate } = last.pair;
  const file = readPlanned(context, action.file);
  const page = readPage(file.bytes, settings.encoding);
  const { sides, open, decided, latest, decidedUpTo } = await reviewStateOf(context, last, item, page.text);
  const { merged, keep } = mergeWithChoice(context, last.pair, sides);
  if (merged === undefined) return reportOverlap(context, last.pair, item, sides);

  const [differs, isReceived] = [merged !== sides.theirs, merged !== page.text];
  const body = inStyleOf(item.body, merged);
  if (differs) refuseConflictMarkers(sides.mine, sides.theirs, sides.base);
  if (differs && !isPrivate) refuseNewlyPrivate(merged, sides.theirs);
  if (!fitsBodyLimit(body)) throw tooLarge();
  const bytes = isReceived ? page.withText(merged) : file.bytes;
  const needsReview = differs && settings.suggests === true;
  const standing = needsReview ? open.find((one) => gives(one, sides.theirs, merged)) : undefined;
  const isHeld = needsReview && !standing && context.lull?.holds(ref, file, hashOf(bytes)) === true;
  const isSent = needsReview && !standing && !isHeld;

  // Beside one that stands, a smaller one is another folder's, which would only send it again.
  const replaced = standing ? open.filter((one) => one !== standing && isLastSent(one, last.pair)) : open;
  const outdated = isHeld ? [] : replaced.filter(({ can }) => can.withdraw);
  // First, so that a suggestion which has just been decided is refused before its changes are sent again.
  if (!isDryRun) for (const one of outdated) await sender.withdraw(last.pair, one.id);

  const givesUp =
    keep === "theirs" || last.text === undefined || decided.some(({ state, partly }) => state !== "accepted" || partly);
  const kept = isReceived && givesUp ? keepReplaced(context, path, file) : undefined;
  const asked = isSent ? merged : (standing ?? (isHeld ? open.at(-1) : undefined))?.text;
  const pair: Pair = {
    ...last.pair,
    hash: differs ? unsynced : hashOf(bytes),
    version: String(item.version),
    merged: undefined,
    attempts: undefined,
    ...(item.path === remotePathOf(context, path) && { remotePath: item.path, isRenamed: undefined }),
    suggested: asked === undefined ? undefined : hashOf(asked),
    decidedUpTo,
  };
  const synced = { pair, text: sides.theirs };
  if (!isDryRun && isReceived) await writer.change({ from: action.file, to: path, synced }, bytes);
  else if (!isDryRun) state.save(synced);

  for (const one of decided) tell(describe(path, one, one === decided.at(-1) ? kept : undefined));
  const guess = last.text === undefined && "the file seemed to be from an earlier version";
  if (isReceived && decided.length === 0) tell({ verb: "received", path, note: noteOf(guess, kept) });
  if (!isSent) return outdated.length > 0 ? { verb: "withdrawn", path } : undefined;
  const changes = { body, title: titleAfter(item, merged, item.path) };
  if (!isDryRun) await sender.suggest({ ref, version: item.version }, changes, latest);
  return { verb: "suggested", path, note: outdated.length > 0 ? "in place of the earlier one" : undefined };
}
