import { isEmpty, type SideEdit } from "./groups";
import { endsLine, lineCount, opensAt, type Token } from "./tokens";
import type { Sides } from "./types";

type Tokens = Sides<Token[]>;

export const addedBy = (edit: SideEdit, tokens: Tokens) => tokens[edit.side].slice(edit.start, edit.end);
const removedBy = (edit: SideEdit, tokens: Tokens) => tokens.base.slice(edit.from, edit.to);
const isHeading = (token: Token | undefined) => token?.kind === "heading";
const cellCount = (row: Token | undefined) => (row?.kind === "row" ? row.key.split("|").length : 0);
const sentenceCount = (run: Token[]) => run.filter((token, index) => index && token.opens).length;

/** Whether the edit puts a cell of a table row in another column. */
function movesColumns(edit: SideEdit, tokens: Tokens): boolean {
  const [old, now] = [tokens.base[edit.from], tokens[edit.side][edit.start]];
  if (isEmpty(edit) || edit.start === edit.end || old?.kind !== "row" || now?.kind !== "row") return false;
  const [before, after] = [old.key.split("|"), now.key.split("|")];
  const replaced = new Set(before.filter((cell, column) => cell && cell !== after[column]));
  return after.some((cell, column) => cell !== before[column] && replaced.has(cell));
}

/** Whether the edit pulls the next line up onto the one before. */
function joinsLines(edit: SideEdit, tokens: Tokens): boolean {
  return !isEmpty(edit) && endsLine(tokens.base[edit.to - 1]) && !endsLine(tokens[edit.side][edit.end - 1]);
}

/** Whether whole sentences or lines can be put in right beside the other side's `edit`. */
function fitsBeside(insertion: SideEdit, edit: SideEdit, tokens: Tokens): boolean {
  const [removed, added] = [removedBy(edit, tokens), addedBy(edit, tokens)];
  if (movesColumns(edit, tokens)) return false;
  if (added.length) {
    const sameEdges = [0, -1].every((edge) => endsLine(added.at(edge)) === endsLine(removed.at(edge)));
    return sameEdges && lineCount(added) === lineCount(removed) && sentenceCount(added) <= sentenceCount(removed);
  }
  // New text beside deleted text may depend on it, unless the two are peers or a heading stands between them.
  const [first, gone] = [tokens[insertion.side][insertion.start], removed[0]];
  if (isHeading(insertion.from === edit.to ? first : gone)) return true;
  if (first?.kind === "marker") return first.key === gone?.key;
  return first?.kind === gone?.kind && (first?.kind === "row" || first?.kind === "entry");
}

function clashSideBySide(first: SideEdit, second: SideEdit, tokens: Tokens): boolean {
  const pair = [first, second];
  // Two insertions at one spot are compared as a whole.
  if (pair.every(isEmpty)) return pair.some(({ side, end }) => !opensAt(tokens[side], end));

  const left = addedBy(first, tokens).at(-1) ?? tokens.base[first.to - 1];
  const right = addedBy(second, tokens)[0] ?? tokens.base[second.from];
  if (left?.kind === "code" && right?.kind === "code") return true;
  if (cellCount(left) && cellCount(right) && cellCount(left) !== cellCount(right)) return true;

  const rewords = (edit: SideEdit) => !isEmpty(edit) && addedBy(edit, tokens)[0]?.kind === "word";
  if ((joinsLines(first, tokens) && !rewords(second)) || (joinsLines(second, tokens) && !rewords(first))) return true;
  if (isEmpty(first)) return !fitsBeside(first, second, tokens);
  return isEmpty(second) && !fitsBeside(second, first, tokens);
}

/**
 * New lines clash with an edit across a blank line if that edit may have added its own at the very same spot, or put
 * something else in place of the sections that they were meant to follow.
 */
function clashAcrossBreaks(first: SideEdit, second: SideEdit, tokens: Tokens): boolean {
  const others = [first, second].filter((edit) => !(isEmpty(edit) && endsLine(tokens.base[edit.from - 1])));
  const [edit] = others;
  if (!edit || others.length > 1) return false;
  const [removed, added] = [removedBy(edit, tokens), addedBy(edit, tokens)];
  return (
    lineCount(added) > lineCount(removed) || (added.length > 0 && removed.some(isHeading) && !added.some(isHeading))
  );
}

/** Whether edits of different sides, with no word between them, clash even if they share no sentence. */
export function neighboursClash(first: SideEdit, second: SideEdit, tokens: Tokens): boolean {
  if (first.to > second.from) return false;
  if (first.to === second.from) return clashSideBySide(first, second, tokens);
  for (let i = first.to; i < second.from; i++) if (tokens.base[i]?.kind !== "break") return false;
  return clashAcrossBreaks(first, second, tokens);
}
