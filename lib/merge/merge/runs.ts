import { longestRise } from "../diff/anchors";
import { SIDES } from "../sides";
import type { Match, Node } from "../tree";
import type { Side } from "../types";

/** What a side did between two children that stayed put: the base's children `from`..`to` left, and `nodes` came. */
export interface Run {
  side: Side;
  from: number;
  to: number;
  removed: Node[];
  nodes: Node[];
}

export const meet = (a: Run, b: Run) => a.from <= b.to && b.from <= a.to;
export const isAdded = ({ match }: Node) => !match.base;
export const isShared = ({ match }: Node) => !!match.mine && !!match.theirs;

/** Each side's changes to the children of each node. */
export class Runs {
  /** The nodes whose children either side added, removed or reordered. */
  readonly byParent = new Map<Match, Record<Side, Run[]>>();
  /** The run that brought a node of a side. One that stayed put has none. */
  readonly arrivals = new Map<Node, Run>();
  /** The run in which a node of the base left. */
  readonly departures = { mine: new Map<Node, Run>(), theirs: new Map<Node, Run>() };
  /** The nodes that may have been moved. When two swap places, either may be the one. */
  readonly shifted = new Set<Node>();
  private readonly ofNode = new Map<Node, Run[]>();

  constructor(nodes: Record<Side, Node[]>) {
    for (const side of SIDES) for (const node of nodes[side]) this.read(node, side);
  }

  of = (parent: Node | undefined) => (parent && this.ofNode.get(parent)) ?? [];

  /** Call this once the additions that both sides made are matched. */
  gather(): void {
    for (const { match } of this.ofNode.keys())
      this.byParent.set(match, { mine: this.of(match.mine), theirs: this.of(match.theirs) });
  }

  private read(parent: Node, side: Side): void {
    const { base } = parent.match;
    const [olds, news] = [base?.children ?? [], parent.children];
    if (olds.length === news.length && news.every((node, index) => node.match.base === olds[index])) return;
    const kept = base ? news.filter(({ match }) => match.base?.parent === base) : [];
    const oldIndex = ({ match }: Node) => match.base?.index ?? 0;
    const stayed = longestRise(kept, oldIndex);
    const alsoStayed = new Set(longestRise([...kept].reverse(), (node) => -oldIndex(node)));
    const sure = new Set(stayed.filter((node) => alsoStayed.has(node)));
    for (const node of news.filter((each) => each.match.base && !sure.has(each))) {
      this.shifted.add(node);
      // A list of one item is that item.
      if (node.kind === "list" && node.children.length === 1) this.shifted.add(node.children[0] as Node);
    }

    const runs: Run[] = [];
    let [from, start] = [0, 0];
    for (const anchor of [...stayed, undefined]) {
      const [to, end] = anchor ? [oldIndex(anchor), anchor.index] : [olds.length, news.length];
      if (to > from || end > start)
        runs.push({ side, from, to, removed: olds.slice(from, to), nodes: news.slice(start, end) });
      [from, start] = [to + 1, end + 1];
    }
    for (const run of runs) {
      for (const node of run.nodes) this.arrivals.set(node, run);
      for (const node of run.removed) this.departures[side].set(node, run);
    }
    this.ofNode.set(parent, runs);
  }
}

/** The runs of the two sides that are at one spot. */
export function* meetings(mine: Run[], theirs: Run[]): Generator<[mine: Run, theirs: Run]> {
  for (let i = 0, j = 0, a = mine[0], b = theirs[0]; a && b; a = mine[i], b = theirs[j]) {
    if (meet(a, b)) yield [a, b];
    if (a.to < b.to) i++;
    else j++;
  }
}
