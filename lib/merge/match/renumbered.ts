import type { Node } from "../tree";
import type { Pairing } from "./pairing";
import { wordsIn } from "./similarity";

/** The number of a step only counts. That of a week or a room is a name, and so is any that is not listed here. */
const COUNTER = /^(?:#|no\.?|nr\.?|step|part|chapter|section|rule|question)? ?(\d+)\.?(?![^ :)|])/i;

/** The children that count up from 1, each with what it holds besides its number. */
export function counted({ kind, name, children }: Node): Map<Node, string | undefined> {
  const column = kind === "table" ? name.split("|", 1)[0] : "";
  const found = new Map<Node, string | undefined>();
  for (const child of children) {
    const text = column + child.key;
    const [counter, number] = ((child.kind === "row" || child.kind === "section") && COUNTER.exec(text)) || [];
    if (!counter) continue;
    if (Number(number) !== found.size + 1) return new Map();
    const rest = text.slice(counter.length);
    const isBlank = !child.children.length && !wordsIn(rest).length;
    found.set(child, isBlank ? undefined : `${rest}\n${child.children.map(({ content }) => content)}`);
  }
  return found;
}

/** Matches the rows or sections that differ at most in their number, where one was put in or taken out. */
export function pairRenumbered(old: Node, now: Node, pairing: Pairing): void {
  const [before, after] = [counted(old), counted(now)];
  if (before.size === after.size) return;
  const held = (node: Node) => before.get(node) ?? after.get(node);
  for (const [a, b] of pairing.uniquePairs([...before.keys()], [...after.keys()], held)) {
    pairing.pair(a, b);
    if (a.key !== b.key) pairing.renumbered.add(a);
  }
}
