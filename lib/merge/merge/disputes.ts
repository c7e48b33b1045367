import { otherSide, SIDES, VERSIONS } from "../sides";
import { changedParent, type Dispute, descendants, groupBy, isLead, type Match, type Node, previous } from "../tree";
import type { Question, Side } from "../types";
import { isAdded, isShared, type Run, type Runs } from "./runs";
import { introduces } from "./ties";

export function rootOf(dispute: Dispute): Dispute {
  let root = dispute;
  while (root.partOf) root = root.partOf;
  if (root !== dispute) dispute.partOf = root;
  return root;
}

/** Puts nodes in question, together with all that must have the same answer for the text to make sense. */
export class Disputes {
  private readonly replacements = new Map<Run, Map<Node, Node[]>>();
  private readonly followed = new Set<Node[]>();

  constructor(private readonly runs: Runs) {}

  /** What a side put in the stead of a node that it deleted: its counterpart, or else all that came and went there. */
  replacementOf(old: Node, side: Side): Node[] {
    const run = this.runs.departures[side].get(old);
    if (!run || old.match[side]) return [];
    let found = this.replacements.get(run);
    if (!found) {
      found = new Map();
      const family = ({ kind }: Node) => (kind === "section" ? kind : "block");
      const added = groupBy(run.nodes.filter(isAdded), family);
      for (const [kind, olds] of groupBy(
        run.removed.filter(({ match }) => !match[side]),
        family,
      )) {
        const news = added.get(kind) ?? [];
        const all = news.length ? [...olds, ...news] : [];
        for (const [index, node] of olds.entries())
          found.set(node, olds.length === news.length ? [news[index] as Node] : all);
      }
      this.replacements.set(run, found);
    }
    return found.get(old) ?? [];
  }

  /** Whether these nodes exist, and where, becomes one question. */
  ask(nodes: Node[], question: Question): Dispute {
    let dispute: Dispute = { ...question };
    const pending = [...nodes];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const { match } = node;
      if (!match.dispute) {
        match.dispute = dispute;
        for (const group of this.dependents(match)) for (const each of group) pending.push(each);
      } else if (rootOf(match.dispute) !== dispute) dispute = dispute.partOf = rootOf(match.dispute);
    }
    return dispute;
  }

  /** The same, and each answer also has that side's wording of them. */
  askWhole(nodes: Node[], question: Question): void {
    const matches = new Set(nodes.map(({ match }) => match));
    const all = [...matches].flatMap((match) =>
      VERSIONS.flatMap((version) => (match[version] ? descendants(match[version]) : [])),
    );
    const dispute = this.ask(all, question);
    for (const { match } of all) {
      if (match.wording && rootOf(match.wording) !== rootOf(dispute)) rootOf(dispute).partOf = rootOf(match.wording);
      match.wording = dispute;
    }
  }

  private *dependents(match: Match): Generator<Node[]> {
    for (const side of SIDES) {
      const [node, other] = [match[side], otherSide(side)];
      const parent = node?.parent;
      // Keeping it brings back its parent, and what the other side deleted with it.
      if (parent?.match.base && !parent.match[other] && !parent.match.refilled) yield [parent];
      // What was added only to hold it goes with it.
      if (parent && isAdded(parent) && !isShared(parent) && (parent.children.length === 1 || isLead(node)))
        yield [parent];
      if (node && !match[other])
        yield node.children.filter(
          (child) => !(isShared(child) && child.match.base && !changedParent(child.match, side)),
        );
      if (!match.base || node) continue;
      // A list makes no sense without its label, nor a line of code without those that went with it.
      const label = previous(match.base);
      if (introduces(label, match.base) && label && !label.match[side]) yield [label];
      const lines = match.base.kind === "line" ? this.runs.departures[side].get(match.base)?.removed : undefined;
      for (const group of [this.replacementOf(match.base, side), lines]) {
        if (!group || this.followed.has(group)) continue;
        this.followed.add(group);
        yield group === lines ? lines.filter((line) => !line.match[side]) : group;
      }
    }
    if (match.base)
      yield match.base.children.filter(
        (child) => !child.match.mine && !child.match.theirs && !isShared(match.base as Node),
      );
  }
}
