import { bounds } from "../budget";
import { nameWords, nearlySame, searchAmong, sharedRatio, without, wordsIn, wordsOf } from "../match/similarity";
import { descendants, groupBy, isLead, type Match, type Node, ownerOf, survives } from "../tree";
import type { Side } from "../types";
import type { Disputes } from "./disputes";
import { isAdded, isShared, meet, meetings, type Run, type Runs } from "./runs";

/** Two people may well write a sentence of fewer words than this twice under one heading, or twice anywhere. */
const DISTINCTIVE = { underOneHeading: 4, anywhere: 12 };

const isOwn = (node: Node) => isAdded(node) && !isShared(node);
const ownNodes = (runs: Run[]) => runs.flatMap(({ nodes }) => nodes.filter(isOwn));

/** Calls `found` with the nodes of the two sides that have the same key, in order. */
function sameBy(mine: Node[], theirs: Node[], keyOf: (node: Node) => unknown, found: (a: Node, b: Node) => void): void {
  const groups = groupBy(theirs.filter(isOwn).reverse(), keyOf);
  for (const node of groups.size ? mine.filter(isOwn) : []) {
    const key = keyOf(node);
    const twin = key ? groups.get(key)?.pop() : undefined;
    if (twin) found(node, twin);
  }
}

/** What only one sibling can be called. */
const label = ({ kind, name }: Node) =>
  name && ["section", "item", "field", "frontMatter"].includes(kind) && `${kind} ${name}`;

/** Whether two blocks at one spot are one block with different things in it: a list, or a paragraph and more of it. */
function areOneBlock(a: Node, b: Node): boolean {
  if (a.kind !== b.kind || a.kind === "list") return a.kind === b.kind && a.name === b.name;
  const continues = a.children.every(({ key }, index) => key === (b.children[index]?.key ?? key));
  return a.kind === "paragraph" && (continues || (isLead(a) && isLead(b)));
}

/** A rule, a brace, or a tag that opens or closes something: each addition needs its own. */
const isSyntax = (node: Node) =>
  !wordsOf(node).size || (node.kind === "paragraph" && /^(?:<|:::|\{[{%])/.test(node.children[0]?.key ?? ""));

/** Matches what both sides added, so that it appears once. If they put it in different places, that is a question. */
export function pairAdditions(nodes: Record<Side, Node[]>, runs: Runs): void {
  const join = (mine: Node, theirs: Node) => {
    if (!isOwn(mine) || !isOwn(theirs)) return;
    mine.match.theirs = theirs;
    theirs.match = mine.match;
    pairUnder(mine.match);
  };
  const atOneSpot = ({ nodes: mine }: Run, { nodes: theirs }: Run) => {
    const identical = mine.length === theirs.length && mine.every((node, i) => node.content === theirs[i]?.content);
    let same = 0;
    for (let a = mine[0], b = theirs[0]; a && b; a = mine[++same], b = theirs[same]) {
      if (!identical && (isSyntax(a) || !(a.content === b.content || areOneBlock(a, b)))) break;
      join(a, b);
    }
    // After different openings, such as two names, a short paragraph is said once for each.
    sameBy(
      mine,
      theirs,
      (node) => node.kind !== "line" && !isSyntax(node) && `${node.content}`,
      (a, b) => {
        if (wordsOf(a).size >= (a === mine[same] || b === theirs[same] ? 1 : DISTINCTIVE.anywhere)) join(a, b);
      },
    );
  };
  const pairUnder = (parent: Match) => {
    const [mine, theirs] = [runs.of(parent.mine), runs.of(parent.theirs)];
    if (!mine.length || !theirs.length) return;
    for (const [a, b] of meetings(mine, theirs)) atOneSpot(a, b);
    const isEntry = (node: Node) =>
      ["section", "item", "row"].includes(node.kind) ||
      (["line", "field", "code", "table"].includes(node.kind) &&
        runs.arrivals.get(node)?.nodes.length === 1 &&
        wordsOf(node).size > 1);
    sameBy(ownNodes(mine), ownNodes(theirs), (node) => isEntry(node) && `${node.content}`, join);
    sameBy(ownNodes(mine), ownNodes(theirs), label, join);
  };
  for (const { match } of nodes.mine) if (match.base) pairUnder(match);

  const [mine, theirs] = [nodes.mine.filter(isOwn), nodes.theirs.filter(isOwn)];
  if (!mine.length || !theirs.length) return;
  const known = new Set(descendants(nodes.mine[0]?.match.base as Node).map(({ content }) => content));
  const passage = (node: Node) => {
    if (node.kind === "definition") return node.name;
    if ((node.kind !== "sentence" && node.kind !== "paragraph") || known.has(node.content) || isLead(node))
      return undefined;
    if (wordsOf(node).size >= DISTINCTIVE.anywhere) return `${node.content}`;
    const owner = ownerOf(node)?.match.base;
    const spot = runs.arrivals.get(
      node.kind === "sentence" && isAdded(node.parent as Node) ? (node.parent as Node) : node,
    );
    return (
      owner &&
      spot?.nodes.length === 1 &&
      wordsOf(node).size >= DISTINCTIVE.underOneHeading &&
      `${node.content} ${owner.order}`
    );
  };
  sameBy(mine, theirs, passage, join);
}

/** The words that entries here are written with, which say nothing of whether two entries are one. */
function patternWords(siblings: Node[]): Set<string> {
  const counts = groupBy(
    siblings.flatMap((node) => [...wordsOf(node)]),
    (word) => word,
  );
  return new Set(
    [...counts]
      .filter(([, found]) => found.length > 1 || (siblings.length === 1 && counts.size < 12))
      .map(([word]) => word),
  );
}

const labelOf = ({ name, key }: Node) => /^[*_]{0,2}(\p{L}[\p{L} ]{0,30})[*_]{0,2}:[*_]{0,2}\s/u.exec(name || key)?.[1];

const stems = (words: Set<string>) =>
  new Set([...words].map((word) => word.replace(/(?<=[a-z]{3})(?:ing|ed|e?s|e)$/, "")));

function areTwoWordings(a: Node, b: Node, siblings: Node[], atOneSpot: boolean): boolean {
  if (a.content === b.content || isSyntax(a) || (a.kind === "list" && a.name !== b.name)) return false;
  // A first column with no repeats and no dates says what each row is about.
  const keyed = a.kind === "row" && new Set(siblings.map(({ name }) => name)).size === siblings.length;
  if (keyed && a.name === b.name && wordsIn(a.name).some((word) => !/^\d/.test(word))) return true;
  // So does a label, such as "Status:", among entries that each have another.
  const labels = new Set(siblings.map(labelOf));
  if (
    labelOf(a) &&
    labelOf(a) === labelOf(b) &&
    labels.size === siblings.length &&
    labels.size > 1 &&
    !labels.has(undefined)
  )
    return true;
  const pattern = patternWords(siblings);
  const [x, y] = [a, b].map((node) =>
    stems(without(node.kind === "item" ? nameWords(node) : wordsOf(node), pattern)),
  ) as [Set<string>, Set<string>];
  if (!atOneSpot) return Math.min(x.size, y.size) > 2 && sharedRatio(x, y) > 0.8 && a.kind !== "section";
  if (a.kind === "section")
    return nearlySame(stems(nameWords(a)), stems(nameWords(b))) || (x.size > 20 && sharedRatio(x, y) > 0.7);
  // Any two long passages share their small words. Their long ones, and how they begin, show the subject.
  const first = (node: Node) => [...wordsOf(node)].slice(0, 2).join();
  const [p, q] = [x, y].map((words) => new Set([...words].filter((word) => word.length > 4))) as [
    Set<string>,
    Set<string>,
  ];
  if (
    Math.min(p.size, q.size) > 10 &&
    a.kind === "paragraph" &&
    sharedRatio(p, q) > (first(a) === first(b) ? 0.15 : 0.3)
  )
    return true;
  // Entries that differ in who and in what share only their form.
  const differTwice = [...x][0] !== [...y][0] && Math.min(without(x, y).size, without(y, x).size) > 1;
  return nearlySame(x, y) || sharedRatio(x, y) > (a.kind === "row" || (a.kind === "item" && differTwice) ? 0.7 : 0.5);
}

/** Different additions are both kept, unless they look like two wordings of one thing. */
export function askAboutAdditions(runs: Runs, disputes: Disputes): void {
  const budget = { left: bounds.steps };
  for (const [parent, sides] of runs.byParent) {
    const [mine, theirs] = [ownNodes(sides.mine), ownNodes(sides.theirs)];
    if (!survives(parent)) continue;
    // In code and in running text the order matters, and only a person knows it.
    for (const pair of meetings(sides.mine, sides.theirs)) {
      const [a, b] = pair.map(({ nodes }) => nodes.filter((node) => isOwn(node) || !isAdded(node))) as [Node[], Node[]];
      const runsOn =
        pair.every(({ removed }) => !removed.length) &&
        [a, b].every(([node]) => node?.kind === "sentence" && !node.gap.includes("\n"));
      if (a.length && b.length && (parent.mine?.kind === "code" || runsOn))
        disputes.ask([...a, ...b], { reason: "added" });
    }
    if (parent.mine?.kind === "code" || !mine.length || !theirs.length) continue;
    const search = searchAmong(theirs, budget);
    for (const a of mine) {
      const run = runs.arrivals.get(a) as Run;
      const siblings = parent.base?.children
        .slice(Math.max(0, run.from - 12), run.from + 12)
        .filter(({ kind }) => kind === a.kind);
      for (const b of a.kind === "field" && a.name ? [] : search(a)) {
        budget.left -= wordsOf(a).size * 24;
        if (areTwoWordings(a, b, siblings ?? [], meet(run, runs.arrivals.get(b) as Run)))
          disputes.ask([a, b], { reason: "added-alike" });
      }
    }
  }
}
