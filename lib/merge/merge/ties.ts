import { contains, descendants, type Node } from "../tree";
import type { Side } from "../types";
import type { Run } from "./runs";

// Where both sides brought something to one spot, the saved one comes first, unless the text itself says otherwise.

const textOf = (node: Node | undefined) =>
  node?.kind === "paragraph"
    ? descendants(node)
        .map(({ key }) => key)
        .join("")
        .trim()
    : "";

/** A paragraph that heads what follows it, as "**Ann**" and "Bring these:" do. */
const isLabel = (node: Node | undefined) => /^(\*\*|__)[^*_]+\1$|[:：](\*\*|__)?$/.test(textOf(node));

/** Whether `node` is what a label such as "Run this:" announces. */
export const introduces = (label: Node | undefined, node: Node | undefined) =>
  !!node && ["list", "code", "table", "quote"].includes(node.kind) && isLabel(label);

const isSplitFrom = (node: Node | undefined, old: Node | undefined) =>
  !!node && !!old && descendants(node).some(({ match }) => contains(old, match.base));

/** The parser reads such a fence as a rule. */
const isUnclosedFence = ({ kind, key }: Node) => kind === "rule" && /[`~]/.test(key);

/** Below zero for a run that belongs with what is before it, above for one that would take in what comes after. */
export function leaning({ nodes, from, to }: Run, olds: Node[]): number {
  const [first, last, before] = [nodes[0] as Node, nodes.at(-1) as Node, olds[from - 1]];
  // A copy of the node before could as well stand before it, so nothing may come between the two.
  if (nodes.some(({ content }) => content === before?.content) || isSplitFrom(first, before)) return -2;
  if (isSplitFrom(last, olds[to]) || nodes.some(isUnclosedFence)) return 2;
  const continues = (first.kind === "code" && !first.text) || /^(<\/|-->|:::$)/.test(textOf(first));
  if (continues || introduces(before, first)) return -1;
  return Number(isLabel(first) || /^<(details|div)\b/.test(textOf(last)));
}

/** Whose entry comes first, if both belong at this spot in the middle of an alphabetical list. */
export function alphabetically(entries: Node[], at: number, mine: Node, theirs: Node): Side | undefined {
  const nameOf = ({ name }: Node) => name.toLowerCase();
  const [before, after] = [entries.slice(Math.max(0, at - 4), at), entries.slice(at, at + 4)];
  const names = [...before.map(nameOf), ...[mine, theirs].map(nameOf).sort(), ...after.map(nameOf)];
  if (names.length < 7 || !before.length || !after.length || names.some((name, i) => name <= (names[i - 1] ?? "")))
    return undefined;
  return nameOf(mine) < nameOf(theirs) ? "mine" : "theirs";
}
