import type { Budget } from "./budget";
import { growth } from "./groups";
import { diffSequences, type Edit, joinEdits, shifted } from "./sequence";
import { type Sequence, slideEdits } from "./slide";
import { endsLine, lineCount, opensAt, type Token } from "./tokens";

export interface Words extends Sequence {
  tokens: Token[];
}

export function toWords(tokens: Token[], idOf: (key: string) => number): Words {
  return {
    tokens,
    ids: tokens.map((token) => idOf(token.key)),
    seam(position) {
      const previous = tokens[position - 1];
      if (!endsLine(previous)) return tokens[position]?.opens ? 1 : 0;
      return !previous || (previous.kind === "break" && endsLine(tokens[position - 2])) ? 3 : 2;
    },
  };
}

/** Line ends and list markers match anywhere, so they part two edits only if neither rewrites the lines. */
function joinAcrossBreaks(edits: Edit[], base: Token[], side: Token[]): Edit[] {
  const rewritesLines = ({ from, to, start, end }: Edit) =>
    from < to && start < end && lineCount(base.slice(from, to)) !== lineCount(side.slice(start, end));
  return joinEdits(
    edits,
    (first, second) =>
      first.to === second.from ||
      (base.slice(first.to, second.from).every(({ kind }) => kind === "break" || kind === "marker") &&
        [first, second].some(rewritesLines)),
  );
}

function innerOpenings(tokens: Token[], from: number, to: number): number[] {
  const openings: number[] = [];
  for (let i = from + 1; i < to; i++) if (opensAt(tokens, i)) openings.push(i);
  return openings;
}

/** Parts what only happens to be adjacent: lines replaced one for one, or the end of a sentence and the next's start. */
function splitEdit(edit: Edit, base: Token[], side: Token[]): Edit[] {
  const { from, to, start, end } = edit;
  const removed = base.slice(from, to);
  if (!growth(edit) && removed.every((token, i) => endsLine(token) && token.kind === side[start + i]?.kind))
    return removed.map((_, i) => shifted({ from, to: from + 1, start, end: start + 1 }, i));

  if (opensAt(base, from) || opensAt(base, to)) return [edit];
  const [[oldCut, ...oldRest], [newCut, ...newRest]] = [innerOpenings(base, from, to), innerOpenings(side, start, end)];
  if (!oldCut || !newCut || oldRest.length || newRest.length) return [edit];
  return [
    { from, to: oldCut, start, end: newCut },
    { from: oldCut, to, start: newCut, end },
  ];
}

/** One side's edits, word by word, cut as their author would see them. */
export function wordEdits(base: Words, side: Words, budget: Budget): Edit[] {
  const edits = slideEdits(diffSequences(base.ids, side.ids, "words", budget), base, side);
  return joinAcrossBreaks(edits, base.tokens, side.tokens).flatMap((edit) => splitEdit(edit, base.tokens, side.tokens));
}
