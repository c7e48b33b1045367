import { hashOf } from "../hash";
import type { Synced } from "../state";
import { mergeOrKeep, mergePage } from "../text/merge-page";
import type { Pair } from "../types";
import type { OwnSuggestion } from "./own-suggestions";

/** A file's text, and the text that its changes are changes to. */
interface Edited {
  base: string;
  mine: string;
}

/** `onto` with those changes of the suggestion that still fit it. */
const rebased = ({ base, text }: OwnSuggestion, onto: string) =>
  mergeOrKeep({ base, mine: text, theirs: onto }, "theirs");

/** Whether it was accepted after the last version that the file has. */
const isAhead = ({ accepted_version }: OwnSuggestion, { version }: Pair) => Number(accepted_version) > Number(version);

export const isLastSent = ({ text }: OwnSuggestion, { suggested }: Pair) => hashOf(text) === suggested;

/**
 * Other folders and programs may use the same token, so a suggestion is the file's only if the file has all its
 * changes. Without state to tell what was sent, it is enough that the file has, or has reworded, any of them.
 */
export function isFromFile(suggestion: OwnSuggestion, { pair, text }: Synced, { base, mine }: Edited) {
  if (isLastSent(suggestion, pair)) return true;
  const changed = rebased(suggestion, base);
  const hasAll = mergePage({ base, mine, theirs: changed }) === mine;
  // Taken for the file's own, accepted changes that it lacks would seem to have been removed from it.
  if (isAhead(suggestion, pair)) return hasAll;
  return (hasAll || text === undefined) && mergePage({ base: changed, mine, theirs: base }) !== mine;
}

/** Whether accepting the suggestion now would make the page's text `wanted`. */
export const gives = ({ base, text }: OwnSuggestion, today: string, wanted: string) =>
  mergePage({ base, mine: text, theirs: today }) === wanted;

/** Leaves the file with only those changes that were made after a suggestion which has been decided. */
export function afterDecision(suggestion: OwnSuggestion, pair: Pair, { base, mine }: Edited): Edited {
  const suggested = rebased(suggestion, base);
  // As after a save: the page's own edits then bring whatever the reviewer changed or left out.
  if (isAhead(suggestion, pair)) return { base: suggested, mine };
  return { base, mine: mergeOrKeep({ base: suggested, mine, theirs: base }, "mine") };
}
