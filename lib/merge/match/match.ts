import { bounds } from "../budget";
import { contains, descendants, groupBy, isLead, type Node } from "../tree";
import type { Side } from "../types";
import { findDoubts } from "./doubts";
import { Pairing } from "./pairing";
import { pairChildren } from "./siblings";
import { identity, wordsOf } from "./similarity";

function descend(pairing: Pairing): void {
  for (let next = pairing.pending.pop(); next; next = pairing.pending.pop()) pairChildren(...next, pairing);
}

/** Matches what is left over under different parents. Only what stands once in the document can be followed. */
function pairMoved(olds: Node[], news: Node[], pairing: Pairing): void {
  const { isFree, side } = pairing;

  const canMove = (node: Node) => isFree(node) && !isLead(node) && wordsOf(node).size > 0;
  if (!olds.some(isFree) || !news.some(isFree)) return;
  const [inBase, inSide] = [groupBy(olds, identity), groupBy(news, identity)];
  const originals = new Map(olds.filter((old) => !isFree(old)).map((old) => [identity(old), old.match[side]]));
  const copies = new Set<Node | undefined>();
  // Among copies of its old siblings, a node is one more copy.
  for (const node of news) {
    const original = isFree(node) && isFree(node.parent as Node) && originals.get(identity(node));
    if (original && !contains(original, node)) copies.add(node.parent);
  }
  const move = (old: Node, now: Node) => {
    const stayed = old.parent?.match[side];
    for (let home = now.parent; stayed && home && isFree(home); home = home.parent) if (copies.has(home)) return;
    pairing.pair(old, now);
    descend(pairing);
  };
  const isUnique = (node: Node) =>
    (inBase.get(identity(node))?.length ?? 0) < 2 && (inSide.get(identity(node))?.length ?? 0) < 2;
  const loose = (nodes: Node[]) => nodes.filter((node) => isFree(node) && isUnique(node) && canMove(node));
  for (const old of olds) {
    const now = isFree(old) && isUnique(old) && inSide.get(identity(old))?.[0];
    if (now && canMove(old)) move(old, now);
  }
  const pairs = pairing.closestPairs(
    loose(olds),
    loose(news).filter((node) => !inBase.has(identity(node))),
  );
  for (const [old, now] of pairs.sort(([a], [b]) => a.order - b.order))
    if (isFree(old) && isFree(now) && pairing.isEdit(old, now, "elsewhere")) move(old, now);
}

/** Finds each of the base's nodes in one side. What cannot be told for sure stays unmatched, or is marked as in doubt. */
export function matchSide(base: Node, edited: Node, side: Side): void {
  const pairing = new Pairing(side, { left: bounds.steps });
  pairing.pair(base, edited);
  descend(pairing);
  const [olds, news] = [descendants(base), descendants(edited)];
  pairMoved(olds, news, pairing);
  findDoubts(olds, news, pairing);
}
