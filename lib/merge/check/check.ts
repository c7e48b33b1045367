import { wordsIn } from "../match/similarity";
import type { Outline } from "../render/render";
import { descendants, groupBy, type Node, ownerOf } from "../tree";
import type { Sides } from "../types";

// Nothing here looks at how the nodes were matched. It reads the merged text afresh, and compares it with the others.

type Counts = [base: number, mine: number, theirs: number, merged: number];
type Texts = [base: Node[], mine: Node[], theirs: Node[], merged: Node[]];

/** A sentence, a heading, a row or a line, and where it stands in each text. */
interface Unit {
  key: string;
  counts: Counts;
  last: (Node | undefined)[];
}

const isUnit = (node: Node) => node.kind !== "item" && /[\p{L}\p{N}`~]/u.test(node.key);

function unitsOf(texts: Texts): Map<string, Unit> {
  const units = new Map<string, Unit>();
  texts.forEach((nodes, text) => {
    for (const node of nodes) {
      const unit = units.get(node.key) ?? { key: node.key, counts: [0, 0, 0, 0], last: [] };
      if (!unit.last.length) units.set(node.key, unit);
      unit.counts[text] = (unit.counts[text] ?? 0) + 1;
      unit.last[text] = node;
    }
  });
  return units;
}

/** Each side's gain or loss applies. Where both have one, they may have done some of the same. */
function addsUp([base, mine, theirs, merged]: Counts): boolean {
  const sum = mine + theirs - base;
  if (mine === base || theirs === base) return merged === sum;
  return merged >= Math.min(mine, theirs, sum) && merged <= Math.max(mine, theirs, sum);
}

/** What is gone though both kept it, back though one deleted it, or there too often. */
function miscounted(units: Unit[]): string[] {
  const changed = units.filter(({ counts }) => counts.some((count) => count !== counts[0]));
  // A sentence that both edited is new as a whole, so it is followed by its words.
  const wrong = changed.filter(({ counts }) => counts[0] > 0 && !addsUp(counts));
  const words = new Map<string, Counts>();
  for (const { key, counts } of changed)
    for (const word of wordsIn(key))
      words.set(word, counts.map((count, text) => count + (words.get(word)?.[text] ?? 0)) as Counts);
  const odd = new Set<string>();
  for (const [word, [base, mine, theirs, merged]] of words) {
    const revived = base === 1 && mine + theirs === 1 && merged > 0;
    const lost = !merged && (base ? base === 1 && mine && theirs : mine || theirs);
    const doubled = merged > (base === 1 && mine === 1 && theirs === 1 ? 1 : mine + theirs);
    if (revived || lost || doubled) odd.add(word);
  }
  // A word that the untouched text uses too is no trace of anything.
  const touched = new Set(changed);
  for (const unit of odd.size ? units : [])
    if (!touched.has(unit)) for (const word of wordsIn(unit.key)) odd.delete(word);
  return [...wrong, ...changed.filter(({ key }) => odd.size && wordsIn(key).some((word) => odd.has(word)))].map(
    ({ key }) => key,
  );
}

/** What both sides have under the same heading or item, or one after the other, and the merged text has not. */
function misplaced(units: Map<string, Unit>, [, mine, theirs]: Texts): string[] {
  const single = (key = "") =>
    units.get(key)?.counts.every((count, text) => !text || count === 1) ? units.get(key) : undefined;
  const owner = (node?: Node) => {
    const found = node && ownerOf(node);
    const lead = found?.kind === "item" ? found.children[0]?.children[0] : undefined;
    if (found && lead?.parent === node?.parent) return owner(found);
    return (lead ?? found)?.key;
  };
  const next = new Map(theirs.map((node, index) => [node, theirs[index + 1]]));
  return mine.flatMap((node, index) => {
    const [, , inTheirs, merged] = single(node.key)?.last ?? [];
    if (!inTheirs || !merged) return [];
    const [agreed, follower] = [owner(node), single(mine[index + 1]?.key)?.last];
    const strayed = agreed === owner(inTheirs) && single(agreed) && agreed !== owner(merged);
    const swapped = follower && follower[2] === next.get(inTheirs) && (follower[3] as Node).order < merged.order;
    return strayed || swapped ? node.key : [];
  });
}

/** The first block that does not read as what it was written as, such as a paragraph swallowed by a list. */
function misread(merged: Node, outline: Outline[]): Outline[] {
  const read: Omit<Outline, "match">[] = [];
  const walk = ({ kind, children }: Node, depth: number) => {
    if (kind === "sentence") return;
    if (kind !== "list") read.push({ kind, depth });
    for (const child of children) walk(child, kind === "list" ? depth : depth + 1);
  };
  walk(merged, 0);
  const wrong = outline.findIndex(
    ({ kind, depth }, index) => kind !== read[index]?.kind || depth !== read[index].depth,
  );
  return wrong < 0
    ? outline.slice(read.length > outline.length ? -1 : outline.length)
    : outline.slice(Math.max(0, wrong - 1), wrong + 1);
}

/** Checks a merged text. Gives the nodes that something is wrong with, or nothing if it passes. */
export function findFaults(nodes: Sides<Node[]>, merged: Node, outline: Outline[]): Node[] | undefined {
  const texts = [nodes.base, nodes.mine, nodes.theirs, descendants(merged)].map((each) => each.filter(isUnit)) as Texts;
  const units = unitsOf(texts);
  const keys = new Set([...miscounted([...units.values()]), ...misplaced(units, texts)]);
  const blocks = misread(merged, outline).flatMap(({ match }) => match.mine ?? match.theirs ?? []);
  if (!keys.size && !blocks.length) return undefined;
  const byKey = groupBy(texts.slice(0, 3).flat(), ({ key }) => key);
  return [...blocks, ...[...keys].flatMap((key) => byKey.get(key) ?? [])];
}
