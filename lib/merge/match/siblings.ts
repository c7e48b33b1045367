import { longestRise } from "../diff/anchors";
import { diffSequences } from "../diff/sequence";
import { descendants, groupBy, isLead, type Node, previous } from "../tree";
import type { Pairing } from "./pairing";
import { pairRenumbered } from "./renumbered";
import { sharedCount, sharedRatio, similarity, without, wordsIn, wordsOf } from "./similarity";

/** The unmatched children between two that are matched and kept their order. */
interface UnmatchedRange {
  olds: Node[];
  news: Node[];
}

/** Lists and tables often share an introduction or a head, so their entries must agree too. */
const entries = ({ children }: Node) => new Set(children.map(({ name, key }) => name || key));
const byName = (node: Node) => (node.name ? `${node.kind} ${node.name}` : undefined);
/** A row that starts with a number is known to people by its next cell. */
const byLabel = ({ kind, name, key }: Node) => (kind === "row" && (name || key.split("|", 2)[1])) || undefined;

function unmatchedRanges(old: Node, now: Node, { isFree }: Pairing): UnmatchedRange[] {
  if (!old.children.some(isFree) || !now.children.some(isFree)) return [];
  const kept = now.children.filter((child) => child.match.base?.parent === old);
  let [from, start] = [0, 0];
  return [...longestRise(kept, (child) => child.match.base?.index ?? 0), undefined].flatMap((anchor) => {
    const [to, end] = [anchor?.match.base?.index, anchor?.index];
    const [olds, news] = [old.children.slice(from, to).filter(isFree), now.children.slice(start, end).filter(isFree)];
    [from, start] = [(to ?? 0) + 1, (end ?? 0) + 1];
    return olds.length && news.length ? [{ olds, news }] : [];
  });
}

/** A heading or item put above others holds all their words, and would pass for an edit of one. So would one taken away. */
function pairNested(old: Node, now: Node, pairing: Pairing): void {
  const isOwner = ({ kind }: Node) => kind === "section" || kind === "item";
  if (![old, now].every(({ children }) => children.some((child) => isOwner(child) && pairing.isFree(child)))) return;
  if (pairing.budget.left <= 0) return;
  const [olds, news] = [descendants(old), descendants(now)];
  pairing.budget.left -= olds.length + news.length;
  const isLoose = (node: Node, top: Node): boolean =>
    node === top || (pairing.isFree(node) && isLoose(node.parent as Node, top));
  for (const [a, b] of pairing.uniquePairs(olds.filter(isOwner), news.filter(isOwner), byName))
    if ((a.parent === old) !== (b.parent === now) && isLoose(a, old) && isLoose(b, now) && similarity(a, b) > 0.5)
      pairing.pair(a, b);
}

function pairEdited(old: Node, now: Node, pairing: Pairing): void {
  const [olds, news] = [old.children.filter(pairing.isFree), now.children.filter(pairing.isFree)];
  const notIn = (others: Node[]) => {
    const contents = new Set(others.map(({ content }) => content));
    return (node: Node) => !contents.has(node.content);
  };
  const pairs = pairing.closestPairs(olds.filter(notIn(news)), news.filter(notIn(olds)));
  // The sure pairs come first, because they decide what counts as nearby for the rest.
  for (const [a, b] of pairs) {
    const standIn = now.children[(previous(a)?.match[pairing.side]?.index ?? -2) + 1] ?? b;
    const contested = standIn !== b && pairing.isFree(standIn) && similarity(a, standIn) > similarity(a, b) - 0.15;
    if (!contested && pairing.isEdit(a, b, "elsewhere")) pairing.pair(a, b);
  }
  const rangeOf = new Map<Node, UnmatchedRange>();
  for (const range of unmatchedRanges(old, now, pairing))
    for (const node of [...range.olds, ...range.news]) rangeOf.set(node, range);
  for (const [a, b] of pairs)
    if (rangeOf.has(a) && rangeOf.get(a) === rangeOf.get(b) && pairing.isEdit(a, b, "nearby")) pairing.pair(a, b);
}

/** Identical siblings are told apart by position alone, which is sure only while nothing around them has shifted. */
function pairRepeats({ olds, news }: UnmatchedRange, pairing: Pairing): void {
  const [before, after] = [groupBy(olds, (node) => node.content), groupBy(news, (node) => node.content)];
  if (!olds.some(({ content }) => after.has(content))) return;
  const inStep = (a: Node, b?: Node) =>
    !!b && (a.content === b.content || (!before.has(b.content) && similarity(a, b) >= 0.5));
  const editedInPlace = olds.length === news.length && olds.every((node, index) => inStep(node, news[index]));
  const contents = (nodes: Node[]) => nodes.map(({ content }) => content);
  const edits = editedInPlace ? [] : diffSequences(contents(olds), contents(news), "words", pairing.budget);
  const unsure = new Set<number>();
  let [i, j] = [0, 0];
  for (const { from, to, end } of [...edits, { from: olds.length, to: 0, end: 0 }]) {
    for (; i < from; i++, j++) {
      const [a, b] = [olds[i] as Node, news[j] as Node];
      if (a.content !== b.content) continue;
      pairing.pair(a, b);
      const [x, y] = [previous(a), previous(b)];
      const shifted = x?.match !== y?.match && [x, y].some((node) => node && !pairing.isFree(node));
      const recounted = !editedInPlace && before.get(a.content)?.length !== after.get(a.content)?.length;
      if (shifted || recounted) unsure.add(a.content);
    }
    [i, j] = [to, end];
  }
  for (const content of unsure) {
    const copies = [...(before.get(content) ?? []), ...(after.get(content) ?? [])];
    for (const node of before.get(content) ?? []) pairing.doubt(node, copies);
  }
}

function pairInPlace({ olds, news }: UnmatchedRange, pairing: Pairing): void {
  const candidates = groupBy(news, ({ kind }) => kind);
  for (const [kind, nodes] of groupBy(olds, ({ kind }) => kind)) {
    const others = candidates.get(kind) ?? [];
    nodes.forEach((old, index) => {
      // A list or a block of code has no name of its own, and is known by what introduces it.
      const introduction = previous(old);
      const next = others[0]?.parent?.children[introduction ? (introduction.match[pairing.side]?.index ?? -2) + 1 : 0];
      if ((kind === "list" || kind === "code") && next?.kind === kind && previous(next)?.match === introduction?.match)
        pairing.pair(old, next);
      const now = others.length === nodes.length && others[index];
      if (now && pairing.isFree(old) && pairing.isEdit(old, now, "in its place")) pairing.pair(old, now);
    });
  }
}

/** Whether a name has gone one way and what stood with it another, as when two rows swap their first cells. */
function doubtRelabelled(old: Node, now: Node, pairing: Pairing): void {
  const lost = without(wordsOf(old), wordsOf(now));
  if (!lost.size || (old.parent?.children.length ?? 0) > pairing.budget.left) return;
  pairing.budget.left -= (now.parent?.children.length ?? 0) * lost.size;
  const rest = without(wordsOf(old), new Set(wordsIn(byLabel(old) ?? "")));
  const heirs = now.parent?.children.filter(
    (other) => other.content !== other.match.base?.content && sharedCount(rest, wordsOf(other)) === rest.size,
  );
  if (heirs?.length) pairing.doubt(old, heirs);
}

/** Matches the children of two matched nodes, from the surest evidence to the weakest. */
export function pairChildren(old: Node, now: Node, pairing: Pairing): void {
  const [olds, news] = [old.children, now.children];
  if (old.content === now.content) {
    for (const child of olds) pairing.pair(child, news[child.index] as Node);
    return;
  }
  if (olds[0] && news[0] && isLead(olds[0]) && isLead(news[0])) pairing.pair(olds[0], news[0]);
  pairRenumbered(old, now, pairing);
  const [named, labelled] = [pairing.uniquePairs(olds, news, byName), pairing.uniquePairs(olds, news, byLabel)];
  for (const [a, b] of named)
    if ((a.kind !== "list" && a.kind !== "table") || sharedRatio(entries(a), entries(b)) > 0.5) pairing.pair(a, b);
  for (const [a, b] of pairing.uniquePairs(olds, news, ({ content }) => content)) pairing.pair(a, b);
  pairNested(old, now, pairing);
  pairEdited(old, now, pairing);
  for (const range of unmatchedRanges(old, now, pairing)) pairRepeats(range, pairing);
  for (const range of unmatchedRanges(old, now, pairing)) pairInPlace(range, pairing);
  for (const [a, b] of named) if (a.kind === "table") pairing.pair(a, b);
  for (const [a, b] of labelled)
    if (a.match !== b.match) pairing.doubt(a, [b]);
    else if (a.content !== b.content) doubtRelabelled(a, b, pairing);
}
