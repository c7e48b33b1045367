import { otherSide, SIDES } from "../sides";
import { type Match, type Node, ownerOf, survives } from "../tree";
import type { Side, Version } from "../types";
import type { Disputes } from "./disputes";
import { keepsOwner, type Regrouping } from "./regrouping";
import { isShared, meet, meetings, type Run, type Runs } from "./runs";
import { alphabetically, introduces, leaning } from "./ties";

/** Which answer every question is given. "base" shows what the questions started from. */
export type Answer = Version | "both";

/** A position among the base's children: even between two of them, odd at one. */
const slotOf = ({ from, to }: Run) => 2 * from + (to > from ? 1 : 0);

function byRank(a: number[], b: number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return (a[i] ?? 0) - (b[i] ?? 0);
  return a.length - b.length;
}

/** Decides under which parent, and in what order, each node stands in the merged tree. */
export class Placement {
  /** For a node that a side brought: its slot, and its position among what both sides brought there. */
  private readonly spots = new Map<Node, [slot: number, segment: number]>();
  /** The other side's node that a node goes after, wherever that is. */
  private readonly leaders = new Map<Node, Node>();
  private readonly followers = new Map<Match, Node[][]>();
  /** Whose addition comes first, where the text itself says so. */
  private readonly sorted = new Map<Run | undefined, Side>();
  /** Whether both sides brought something to one spot, so that it matters who saved first. */
  hasTies = false;

  constructor(
    private readonly runs: Runs,
    private readonly regrouping: Regrouping,
    private readonly disputes: Disputes,
  ) {
    for (const [parent, sides] of runs.byParent) {
      this.interleave(parent, sides);
      for (const side of SIDES) for (const run of sides[side]) this.follow(parent, run);
    }
  }

  /** Whether both sides brought this node to the same spot. */
  agreeOn({ mine, theirs }: Match): boolean {
    const [a, b] = [mine && this.runs.arrivals.get(mine), theirs && this.runs.arrivals.get(theirs)];
    if (!a || !b || mine?.parent?.match !== theirs?.parent?.match || !meet(a, b)) return false;
    // One has it before a node, and the other after what it put in that node's place.
    const crosses = (run: Run, other: Run) =>
      run.to > run.from &&
      run.nodes.length > 1 &&
      ((other.to <= run.from && !isShared(run.nodes[0] as Node)) ||
        (other.from >= run.to && !isShared(run.nodes.at(-1) as Node)));
    return !crosses(a, b) && !crosses(b, a);
  }

  parentOf = (node: Node) => (this.leaders.get(node) ?? node).parent?.match;

  private interleave(parent: Match, sides: Record<Side, Run[]>): void {
    const sharedIn = (side: Side) =>
      sides[side].flatMap(({ nodes }) => nodes.filter(({ match }) => this.agreeOn(match)));
    const [shared, theirs] = [sharedIn("mine"), sharedIn("theirs")];
    if (shared.some((node, index) => node.match !== theirs[index]?.match))
      this.disputes.ask(shared, { reason: "reordered" });
    for (const side of SIDES) {
      let count = 0;
      for (const run of sides[side]) {
        let spot: [number, number] = [slotOf(run), 0];
        for (const node of run.nodes) {
          const twin = this.agreeOn(node.match) && this.runs.arrivals.get(node.match[otherSide(side)] as Node);
          if (twin) spot = [Math.max(slotOf(run), slotOf(twin)), 2 * ++count];
          this.spots.set(node, twin ? [spot[0], spot[1] - 1] : spot);
        }
      }
    }
    for (const [a, b] of meetings(sides.mine, sides.theirs)) {
      if (!a.nodes[0] || !b.nodes[0]) continue;
      this.hasTies = true;
      const olds = parent.base?.children ?? [];
      const [x, y] = [leaning(a, olds), leaning(b, olds)];
      const earlier = x === y ? alphabetically(olds, a.from, a.nodes[0], b.nodes[0]) : (x < y ? a : b).side;
      if (earlier) for (const run of [a, b]) this.sorted.set(run, earlier);
      // What belongs with the node before stays there, though its side also took something out.
      const { nodes, from } = x < y ? a : b;
      if (Math.min(x, y) < 0 && x !== y && nodes[0] && !isShared(nodes[0])) this.spots.set(nodes[0], [2 * from, 0]);
    }
  }

  /** What was put between two neighbours goes with them, if the other side took both along, and a list with its label. */
  private follow(parent: Match, run: Run): void {
    const other = otherSide(run.side);
    const [old, next] = [parent.base?.children[run.from - 1], parent.base?.children[run.to]];
    const [leader, trailer] = [old?.match[other], next?.match[other]];
    const move = leader && this.runs.arrivals.get(leader);
    let nodes = run.nodes.filter((node) => !isShared(node) || node.match.base);
    if (!old || !leader?.parent || !move || !nodes[0]) return;
    const together = !!trailer && this.runs.arrivals.get(trailer) === move && trailer.index > leader.index;
    const regrouped =
      this.regrouping.isRegrouped(old.match, other) && !this.regrouping.underVacated(parent.base, other);
    const announced = introduces(old, nodes[0]) && nodes.length === 1 && !introduces(old, next);
    if (!announced && (leader.parent.match === parent ? !together : !regrouped)) return;
    if (!announced && !together && old.kind !== "sentence") {
      if (ownerOf(leader)?.kind === "item" && !keepsOwner(old, leader)) return;
      nodes = nodes.filter(({ level }) => level === old.level && level === leader.level);
      if (!parent[other] && !keepsOwner(old, leader)) return;
      // It may belong to what it followed, or to the heading or list that it was put in.
      if (parent[other] && (parent.base?.kind === "list" || !keepsOwner(old, leader)))
        this.disputes.ask(nodes, { reason: "regrouped", by: other });
    }
    for (const node of nodes) this.leaders.set(node, leader);
    if (!this.followers.get(leader.parent.match)?.push(nodes)) this.followers.set(leader.parent.match, [nodes]);
  }

  /** The version of the node whose place it takes. Nothing if it is not in the merged tree. */
  placed(match: Match, answer: Answer): Node | undefined {
    const { base, mine, theirs } = match;
    if (!match.dispute) {
      if (match.refilled) return base;
      if (!survives(match)) return undefined;
      return [theirs, mine].find((node) => node && this.runs.arrivals.has(node)) ?? base;
    }
    if (answer === "base") return base && !mine !== !theirs ? (mine ?? theirs) : base;
    return answer === "both" ? (theirs ?? mine) : match[answer];
  }

  private rank(node: Node, firstAt: (slot: number) => Side): number[] {
    const leader = this.leaders.get(node);
    if (leader)
      return [...this.rank(this.leaders.has(leader) ? (leader.match.base as Node) : leader, firstAt), node.index];
    const [slot, segment] = this.spots.get(node) ?? [2 * (node.match.base?.index ?? 0) + 1, -1];
    return [
      slot,
      segment,
      -node.level,
      node.match[this.sorted.get(this.runs.arrivals.get(node)) ?? firstAt(slot)] === node ? 0 : 1,
      node.index,
    ];
  }

  /** The merged children. `first` is the side whose additions come first. */
  childrenOf(parent: Match, answer: Answer, first: Side): Match[] {
    const olds = parent.base?.children ?? [];
    const sides = this.runs.byParent.get(parent);
    const followers = this.followers.get(parent)?.flat() ?? [];
    const here = (node?: Node) => !!node && this.parentOf(node) === parent;
    if (!sides && !followers.length)
      return olds.map(({ match }) => match).filter((match) => here(this.placed(match, answer)));
    const brought = SIDES.flatMap((side) => sides?.[side].flatMap(({ nodes }) => nodes) ?? []);
    const nodes = [...new Set([...olds, ...brought, ...followers].map(({ match }) => match))];
    // Where there is a question, Keep both has the reader's own version first, as the dialog does.
    const asked = new Set(brought.filter(({ match }) => match.dispute).map((node) => this.spots.get(node)?.[0]));
    const firstAt = (slot: number) => (asked.has(slot) ? otherSide(first) : first);
    return nodes
      .flatMap((match) => {
        const node = this.placed(match, answer);
        if (!node || !here(node)) return [];
        return { match, rank: [node.kind === "frontMatter" ? -1 : Math.sign(node.level), ...this.rank(node, firstAt)] };
      })
      .sort((a, b) => byRank(a.rank, b.rank))
      .map(({ match }) => match);
  }
}
