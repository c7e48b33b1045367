import { type Part, textOf } from "./model";

// What a merge must give, worked out from the parts' identities alone.

interface Entry {
  node: Part;
  parent: number;
  index: number;
}
export type Index = Map<number, Entry>;

export function indexOf(root: Part, parent = 0, index = 0, entries: Index = new Map()): Index {
  entries.set(root.id, { node: root, parent, index });
  for (const [position, child] of root.children.entries()) indexOf(child, root.id, position, entries);
  return entries;
}

/** For each of a parent's old children that it still has, the most that can have stayed in order along with it. */
export function staying(parent: Part, base: Index): Map<number, number> {
  const kept = parent.children.filter(({ id }) => base.get(id)?.parent === parent.id);
  const rises = (ranks: number[]) => {
    const lengths: number[] = [];
    for (const rank of ranks) lengths.push(1 + Math.max(0, ...lengths.filter((_, i) => (ranks[i] as number) < rank)));
    return lengths;
  };
  const ranks = kept.map(({ id }) => base.get(id)?.index ?? 0);
  const [up, down] = [rises(ranks), rises(ranks.map((rank) => -rank).reverse()).reverse()];
  return new Map(kept.map(({ id }, i) => [id, (up[i] ?? 0) + (down[i] ?? 0) - 1]));
}

/** What a side surely moved, and what it may have: when two neighbours swap, either may be the one. */
function movesOf(side: Index, base: Index) {
  const [surely, maybe] = [new Set<number>(), new Set<number>()];
  for (const [id, { node, parent }] of side) {
    if (base.has(id) && base.get(id)?.parent !== parent) surely.add(id);
    const lengths = staying(node, base);
    const most = Math.max(0, ...lengths.values());
    const inOrder = [...lengths.keys()].filter((child) => lengths.get(child) === most);
    for (const child of lengths.keys()) if (!inOrder.includes(child)) surely.add(child);
    const crossed = (a: number, b: number) =>
      a < b !== (base.get(inOrder[a] ?? 0)?.index ?? 0) < (base.get(inOrder[b] ?? 0)?.index ?? 0);
    for (const [a, child] of inOrder.entries()) if (inOrder.some((_, b) => a !== b && crossed(a, b))) maybe.add(child);
  }
  return { surely, maybe: new Set([...surely, ...maybe]) };
}

export interface Expected extends Part {
  children: Expected[];
  /** The siblings that must come before it. */
  after: number[];
}

export interface Truth {
  /** Nothing if the edits contradict each other, and the merge must ask. */
  tree?: Expected;
  /** Whether no part had its words changed, or was moved, by both sides. A question is then needless. */
  independent: boolean;
}

export function truthOf(baseRoot: Part, mineRoot: Part, theirsRoot: Part): Truth {
  const base = indexOf(baseRoot);
  const sides = [indexOf(mineRoot), indexOf(theirsRoot)] as const;
  const moves = sides.map((side) => movesOf(side, base));
  let [contradicts, independent] = [false, true];
  const threeWay = <T>(old: T, mine: T, theirs: T) => {
    contradicts ||= mine !== theirs && mine !== old && theirs !== old;
    return mine === old ? theirs : mine;
  };
  const merged = new Map<number, Expected>();
  const parents = new Map<number, number>();
  for (const id of new Set([...sides[0].keys(), ...sides[1].keys()])) {
    const [old, mine, theirs] = [base.get(id), sides[0].get(id), sides[1].get(id)];
    const [a, b] = [mine ?? theirs, theirs ?? mine] as [Entry, Entry];
    const was = old ?? a;
    const rewords = ({ node }: Entry) => textOf(node) !== textOf(was.node);
    if (old && !(mine && theirs)) {
      contradicts ||= rewords(a) || a.node.mark !== old.node.mark || !!moves[mine ? 0 : 1]?.surely.has(id);
      independent &&= !moves[mine ? 0 : 1]?.maybe.has(id);
      // A list is only its items: when the last one goes, the other side's new ones can still stand there.
      if (a.node.kind !== "list") continue;
    }
    independent &&=
      !moves.every(({ maybe }) => maybe.has(id)) && !(old && rewords(a) && rewords(b) && a.node.kind !== "row");
    const words = was.node.words.map((word, i) => threeWay(word, a.node.words[i] ?? "", b.node.words[i] ?? ""));
    merged.set(id, {
      ...a.node,
      words,
      mark: threeWay(was.node.mark, a.node.mark, b.node.mark),
      children: [],
      after: [],
    });
    parents.set(id, threeWay(was.parent, a.parent, b.parent));
  }
  for (const [id, list] of merged) {
    if (list.kind !== "list") continue;
    const deleter = base.has(id) ? sides.find((side) => !side.has(id)) : undefined;
    if (![...parents.values()].includes(id)) parents.delete(id);
    else if (deleter) {
      const items = base.get(id)?.node.children ?? [];
      contradicts ||= items.length > 1 && !items.some((item) => deleter.has(item.id));
      independent = false;
    }
  }
  for (const [id, parent] of parents) if (parent) merged.get(parent)?.children.push(merged.get(id) as Expected);
  const tree = merged.get(baseRoot.id) as Expected;
  // What cannot be reached was added under something deleted, or is in a loop of moves.
  contradicts ||= indexOf(tree).size !== parents.size;

  // A side's order of two siblings holds, unless it is the other side that moved one of them.
  for (const parent of contradicts ? [] : merged.values()) {
    sides.forEach((side, s) => {
      const holds = ({ id }: Part) =>
        side.get(id)?.parent === parent.id &&
        (!moves[1 - s]?.maybe.has(id) || moves.every(({ surely }) => surely.has(id)));
      const position = ({ id }: Part) => side.get(id)?.index ?? 0;
      const ordered = parent.children.filter(holds).sort((a, b) => position(a) - position(b));
      for (const [i, child] of ordered.entries()) if (i) child.after.push((ordered[i - 1] as Part).id);
    });
    for (const child of parent.children)
      for (const other of parent.children) {
        const order = (side: Index) =>
          side.get(child.id)?.parent === parent.id && side.get(other.id)?.parent === parent.id
            ? (side.get(other.id) as Entry).index < (side.get(child.id) as Entry).index
            : undefined;
        // So does an order that a side turned round.
        if (
          order(base) === false &&
          sides.some((side) => order(side)) &&
          sides.every((side) => order(side) !== undefined) &&
          !moves.every(({ maybe }) => maybe.has(child.id) || maybe.has(other.id))
        )
          child.after.push(other.id);
      }
  }
  return contradicts ? { independent: false } : { tree, independent };
}

/** Whether `actual` is the expected tree in one of its allowed orders. Lists that have come to touch read as one. */
export function fits(expected: Expected, actual: Part): boolean {
  if (expected.kind !== actual.kind || expected.mark !== actual.mark || textOf(expected) !== textOf(actual))
    return false;
  const flat = actual.children.flatMap((child) => (child.kind === "list" ? child.children : child));
  const place = (left: Expected[], at: number, then: (at: number) => boolean): boolean =>
    left.length === 0
      ? then(at)
      : left.some((child) => {
          if (left.some(({ id }) => child.after.includes(id))) return false;
          const rest = (next: number) =>
            place(
              left.filter((each) => each !== child),
              next,
              then,
            );
          return child.kind === "list"
            ? place(child.children, at, rest)
            : !!flat[at] && fits(child, flat[at]) && rest(at + 1);
        });
  return place(expected.children, 0, (at) => at === flat.length);
}

/** The expected tree in one of its allowed orders. */
export function arranged(expected: Expected): Part {
  const left = [...expected.children];
  const nextFree = () => left.findIndex((child) => !left.some(({ id }) => child.after.includes(id)));
  return { ...expected, children: expected.children.map(() => arranged(left.splice(nextFree(), 1)[0] as Expected)) };
}
