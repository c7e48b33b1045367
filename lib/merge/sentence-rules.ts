import { wordShare } from "./characters";
import {
  byPosition,
  type Group,
  isEmpty,
  isShared,
  joinGroups,
  type SideEdit,
  type Span,
  singleGroups,
} from "./groups";
import { addedBy, neighboursClash } from "./neighbour-rules";
import type { Edit } from "./sequence";
import { otherSide, type Side } from "./sides";
import { endsLine, opensAt, type Token } from "./tokens";
import type { Sides } from "./types";

type Tokens = Sides<Token[]>;

/** Two people's edits to one sentence merge only with this many untouched words between them. */
const WORDS_APART = 8;
/** A sentence is rewritten once it has lost this many words, and half of all that it had. */
const REWRITE_WORDS = 4;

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

/** Gives a test for whether a side rewrote a stretch of the base, which is as good as deleting it. */
function rewriteTest(groups: Group[], base: Token[]): (side: Side, span: Span) => boolean {
  const removed = { mine: new Uint8Array(base.length), theirs: new Uint8Array(base.length) };
  for (const group of groups)
    if (!isShared(group)) for (const { side, from, to } of group.edits) removed[side].fill(1, from, to);
  const wordsBefore = (counts: (index: number) => unknown) => {
    const totals = new Float32Array(base.length + 1);
    base.forEach(({ kind, text }, i) => {
      totals[i + 1] = (totals[i] ?? 0) + (kind === "word" && counts(i) ? wordShare(text) : 0);
    });
    return ({ from, to }: Span) => (totals[to] ?? 0) - (totals[from] ?? 0);
  };
  const all = wordsBefore(() => true);
  const lost = { mine: wordsBefore((i) => removed.mine[i]), theirs: wordsBefore((i) => removed.theirs[i]) };
  return (side, span) => lost[side](span) >= Math.max(REWRITE_WORDS, all(span) / 2);
}

/** Whether both sides bring the same new word to one sentence, which is one idea in two places. */
function addSameWord(singles: Group[], tokens: Tokens): boolean {
  const added = { mine: new Set<string>(), theirs: new Set<string>() };
  const bare = ({ text }: Token) => /\p{L}{3,}/u.exec(text)?.[0].toLowerCase() ?? "";
  for (const single of singles) {
    const [edit] = single.edits;
    if (!edit || isShared(single)) continue;
    const old = new Set(tokens.base.slice(edit.from, edit.to).map(bare));
    for (const word of addedBy(edit, tokens).map(bare)) if (word && !old.has(word)) added[edit.side].add(word);
  }
  return [...added.mine].some((word) => added.theirs.has(word));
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
  return addSameWord(distinct, tokens) ? undefined : distinct;
}

/** Gathers both sides' edits by sentence, marking neighbours that clash. */
export function groupBySentence(editsOf: (side: Side) => Edit[], tokens: Tokens): Group[] {
  const groups = distinctEdits(singleGroups(editsOf), tokens);
  stretchToSentences(groups, tokens);
  const rewrote = rewriteTest(groups, tokens.base);
  /** Whether `edit` is inside a sentence that the other side rewrote, or adds to the paragraph right beside it. */
  const meetsRewrite = (edit: SideEdit, own: Group, other: Group) =>
    rewrote(otherSide(edit.side), other) &&
    (isEmpty(own)
      ? (own.from === other.to || own.from === other.from) && !addedBy(edit, tokens).some(endsLine)
      : own.from < other.to && other.from < own.to);
  groups.forEach((second, index) => {
    for (const first of groups.slice(Math.max(0, index - 2), index)) {
      const [a, b] = [first.edits[0], second.edits[0]];
      if (!a || !b || a.side === b.side || isShared(first) || isShared(second)) continue;
      if (!neighboursClash(a, b, tokens) && !meetsRewrite(a, first, second) && !meetsRewrite(b, second, first))
        continue;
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
