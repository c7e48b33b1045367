import { SIDES } from "./sides";
import type { Clean, Question, Side, Sides, Version } from "./types";

export type Kind =
  | "document"
  | "section"
  | "paragraph"
  | "sentence"
  | "list"
  | "item"
  | "quote"
  | "table"
  | "row"
  | "code"
  | "line"
  | "frontMatter"
  | "field"
  | "definition"
  | "rule";

/** Starts a line that lacks the indentation of its containers, and is written as it is. Parsed text holds no other. */
export const VERBATIM = "\r";

/** A part of one version. Its source is `gap`, `marker`, `text`, its children with `indent`, and `tail`. */
export interface Node {
  kind: Kind;
  /** The blank lines, or between sentences the space, before it. */
  gap: string;
  /** A bullet, a number, a quotation mark or a heading's hashes. */
  marker: string;
  /** Its own text: a heading, a sentence, a tick, a row, a table's head, a line or a fence. */
  text: string;
  indent: string;
  tail: string;
  /** `text` without its wrapping and padding. */
  key: string;
  /** What it is known by while its content changes: a heading, an item's text, a label. May be empty. */
  name: string;
  /** Of a heading, or of a TOML table. Otherwise 0. */
  level: number;
  /** The same number for the same keys all the way down, in any version. */
  content: number;
  parent?: Node;
  index: number;
  /** Its position in the whole document. */
  order: number;
  children: Node[];
  match: Match;
  /** Its words, once they have been needed. */
  words?: Set<string>;
}

/** A question, and the one that it turned out to be part of. */
export interface Dispute extends Question {
  partOf?: Dispute;
}

/** One thing, as it is in each version that has it, and what the merge has decided about it. */
export interface Match extends Partial<Sides<Node>> {
  /** Other nodes that it could as well have been matched with, in a side. */
  doubts?: Partial<Record<Side, Node[]>>;
  /** Whether it exists, or where, depends on this answer. */
  dispute?: Dispute;
  /** Its text depends on this answer. */
  wording?: Dispute;
  /** Its merged text, where that is not the base's. */
  merged?: Clean[];
  /** A list that one side emptied, and the other added to. */
  refilled?: boolean;
}

export function createNode(kind: Kind, version: Version, parts: Partial<Node> = {}): Node {
  const { gap = "", marker = "", text = "", indent = "", tail = "", name = "", level = 0, children = [] } = parts;
  const match: Match = {};
  const key = parts.key ?? text;
  const node = {
    kind,
    gap,
    marker,
    text,
    indent,
    tail,
    key,
    name,
    level,
    children,
    match,
    content: 0,
    index: 0,
    order: 0,
  };
  match[version] = node;
  return node;
}

/** The node and everything in it, in the order of the text. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const child of node.children) descendants(child, found);
  return found;
}

export const previous = (node: Node) => node.parent?.children[node.index - 1];
export const anyNode = (match: Match) => (match.theirs ?? match.mine ?? match.base) as Node;

export const isLead = (node: Node) => node.kind === "paragraph" && node.index === 0 && node.parent?.kind === "item";
export const contains = (outer: Node, node?: Node): boolean =>
  !!node && (node === outer || contains(outer, node.parent));

/** The heading or list item that a node stands under, or else the document. */
export function ownerOf({ parent }: Node): Node | undefined {
  return !parent?.parent || parent.kind === "section" || parent.kind === "item" ? parent : ownerOf(parent);
}

export function changedParent(match: Match, side: Side): boolean {
  return !!match.base && !!match[side] && match.base.parent?.match !== match[side].parent?.match;
}

/** Whether both sides have it, or one has added it. */
export const survives = (match: Match) => !match.base || SIDES.every((side) => match[side]);

/** A node's three versions, where a missing one counts as no change. */
export function versionsOf(match: Match): Sides<Node> {
  const base = match.base ?? match.mine ?? anyNode(match);
  return { base, mine: match.mine ?? base, theirs: match.theirs ?? base };
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
