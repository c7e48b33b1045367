import { wordShare } from "./characters";
import { byPosition, type Group, isShared, joinGroups, type SideEdit, singleGroups } from "./groups";
import { addedBy, neighboursClash } from "./neighbour-rules";
import type { Edit } from "./sequence";
import { otherSide, type Side } from "./sides";
import { opensAt, type Token } from "./tokens";
import type { Sides } from "./types";

type Tokens = Sides<Token[]>;

/** Two people's edits to one sentence merge only with this many untouched words between them. */
const WORDS_APART = 5;

export function sameKeys(a: Token[], b: Token[]): boolean {
  return a.length === b.length && a.every((token, index) => token.key === b[index]?.key);
}

/** Stretches each edit over the sentences that it touches, in the base or as its author left them. */
function stretchToSentences(groups: Group[], tokens: Tokens): void {
  const { base } = tokens;
  const [starts, ends] = [new Int32Array(base.length + 1), new Int32Array(base.length + 1)];
  for (let i = 1; i <= base.length; i++) starts[i] = opensAt(base, i) ? i : (starts[i - 1] ?? 0);
  for (let i = base.length; i >= 0; i--) ends[i] = opensAt(base, i) ? i : (ends[i + 1] ?? 0);
  for (const group of groups) {
    for (const { side, from, to, start, end } of group.edits) {
      group.from = starts[opensAt(tokens[side], start) ? from : from - 1] ?? 0;
      group.to = ends[opensAt(tokens[side], end) ? to : to + 1] ?? base.length;
    }
  }
}

function sameEdit(a: SideEdit, b: SideEdit, tokens: Tokens): boolean {
  return a.from === b.from && a.to === b.to && sameKeys(addedBy(a, tokens), addedBy(b, tokens));
}

/** One group for each edit, or for each pair where both sides made the same one. */
function distinctEdits(groups: Group[], tokens: Tokens): Group[] {
  return joinGroups(groups, ({ edits: [a] }, { edits: [b] }) => !!a && !!b && sameEdit(a, b, tokens));
}

function farApart(from: number, to: number, base: Token[]): boolean {
  let [words, wraps] = [0, 0];
  for (let i = from; i <= to; i++) {
    const token = base[i];
    if (token?.gap.includes("\n")) wraps++;
    if (token && i < to && !token.inCodeSpan) words += wordShare(token.text);
    if (words >= WORDS_APART || wraps >= 2) return true;
  }
  return false;
}

/** The group's edits one by one, if all of them can be applied. */
function separate(group: Group, tokens: Tokens): Group[] | undefined {
  if (group.contested) return undefined;
  const singles = group.edits.map((edit) => ({ from: edit.from, to: edit.to, edits: [edit] }));
  if (!isShared(group)) return singles.sort(byPosition);
  const distinct = distinctEdits(singles, tokens);
  const reached: Partial<Record<Side, number>> = {};
  let end = -1;
  for (const single of distinct) {
    if (single.from <= end) return undefined;
    end = single.to;
    const side = isShared(single) ? undefined : single.edits[0]?.side;
    if (!side) continue;
    const other = reached[otherSide(side)];
    if (other !== undefined && !farApart(other, single.from, tokens.base)) return undefined;
    reached[side] = single.to;
  }
  return distinct;
}

/** Gathers both sides' edits by sentence, marking neighbours that clash. */
export function groupBySentence(editsOf: (side: Side) => Edit[], tokens: Tokens): Group[] {
  const groups = distinctEdits(singleGroups(editsOf), tokens);
  stretchToSentences(groups, tokens);
  groups.forEach((second, index) => {
    for (const first of groups.slice(Math.max(0, index - 2), index)) {
      const [a, b] = [first.edits[0], second.edits[0]];
      if (!a || !b || a.side === b.side || isShared(first) || isShared(second)) continue;
      if (!neighboursClash(a, b, tokens)) continue;
      const both = { from: Math.min(first.from, second.from), to: Math.max(first.to, second.to), contested: true };
      Object.assign(first, both);
      Object.assign(second, both);
    }
  });
  return joinGroups(groups, (first, second) => second.from < first.to || first.from === second.to);
}

/** Breaks each group into edits that apply on their own, or marks it as contested. */
export function settleGroups(groups: Group[], tokens: Tokens): Group[] {
  return groups.flatMap((group) => separate(group, tokens) ?? [{ ...group, contested: true }]);
}
