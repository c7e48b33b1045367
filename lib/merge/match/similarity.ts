import { UNSPACED } from "../characters";
import type { Node } from "../tree";
import { speltAs } from "./spelling";

/** A word, a number with its inner marks, a pictograph, or one character of a script that has no spaces. */
const WORD = new RegExp(
  String.raw`\d[\d.,:/-]{0,30}\d|[a-z]{1,99}(?![^\s!-/:-@])|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,99}|\p{So}`,
  "gu",
);
/** The start of a text is enough to know it by. */
const LONGEST_READ = 100_000;

export const wordsIn = (text: string): string[] => text.slice(0, LONGEST_READ).toLowerCase().match(WORD) ?? [];

function gather(node: Node, words: Set<string>): Set<string> {
  // A tick is a state, and says nothing of which item this is.
  if (node.key && node.kind !== "item") for (const word of wordsIn(node.key)) words.add(word);
  for (const child of node.children) gather(child, words);
  return words;
}

export function wordsOf(node: Node): Set<string> {
  node.words ??= gather(node, new Set());
  return node.words;
}

export function sharedCount(a: Set<string>, b: Set<string>): number {
  if (a.size > b.size) return sharedCount(b, a);
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared;
}

/** From 0 for no word in common, to 1 for the same words. */
export const sharedRatio = (a: Set<string>, b: Set<string>) => (2 * sharedCount(a, b)) / (a.size + b.size || 1);
export const similarity = (a: Node, b: Node) => sharedRatio(wordsOf(a), wordsOf(b));
export const without = (words: Set<string>, others: Set<string>) =>
  new Set([...words].filter((word) => !others.has(word)));

/** Whether one text is the other with words added, or with very few changed. */
export function nearlySame(a: Set<string>, b: Set<string>): boolean {
  const shared = sharedCount(a, b);
  return shared > 0 && (shared === Math.min(a.size, b.size) || sharedRatio(a, b) > 0.8);
}

/** An item is the same item whether or not it is ticked. */
export const identity = (node: Node) => (node.kind === "item" && node.name ? node.name : node.content);

/** Given the node that it was before, the words are spelt as they were there. */
export const nameWords = (node: Node, old?: Node) => new Set(wordsIn(old ? speltAs(old.name, node.name) : node.name));

/** A word that more nodes than this hold does not help to find one. */
const COMMON = 24;
const MOST_CANDIDATES = 4;

/** Gives a search for the few `nodes` of a node's kind that share the most words with it. */
export function searchAmong(nodes: Node[], budget: { left: number }): (node: Node) => Node[] {
  const holders = new Map<string, Node[]>();
  for (const node of nodes) {
    if (budget.left <= 0) break;
    budget.left -= wordsOf(node).size * 4;
    for (const word of wordsOf(node)) if (!holders.get(word)?.push(node)) holders.set(word, [node]);
  }
  return (node) => {
    if (budget.left <= 0 || !nodes.length) return [];
    const tally = new Map<Node, number>();
    for (const word of wordsOf(node)) {
      const found = holders.get(word) ?? [];
      budget.left -= 4 + (found.length > COMMON ? 0 : found.length);
      if (found.length <= COMMON) for (const other of found) tally.set(other, (tally.get(other) ?? 0) + 1);
    }
    const share = ([other, count]: [Node, number]) => count / (wordsOf(other).size + wordsOf(node).size);
    const ranked = [...tally].filter(([other]) => other.kind === node.kind).sort((a, b) => share(b) - share(a));
    return ranked.slice(0, MOST_CANDIDATES).map(([other]) => other);
  };
}
