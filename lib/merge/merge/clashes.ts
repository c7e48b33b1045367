import { otherSide, SIDES } from "../sides";
import { changedParent, descendants, type Match, type Node, ownerOf, previous } from "../tree";
import type { Side, Sides } from "../types";
import type { Disputes } from "./disputes";
import type { Placement } from "./placement";
import type { Regrouping } from "./regrouping";
import { isAdded, isShared, type Runs } from "./runs";

export interface Context {
  nodes: Sides<Node[]>;
  runs: Runs;
  regrouping: Regrouping;
  placement: Placement;
  disputes: Disputes;
}

/** Far deeper than the parser nests. Only a loop of moves gets here. */
const DEEPEST = 200;

function isMoved(match: Match, side: Side, { runs, regrouping }: Context): boolean {
  const [old, now] = [match.base, match[side]];
  if (!old || !now || !runs.shifted.has(now)) return false;
  const indented = old.kind === "item" && [old, now].some((node) => ownerOf(node)?.kind === "item");
  const orphaned = !match[otherSide(side)] && !old.parent?.match[otherSide(side)];
  return indented || orphaned || !regrouping.isRegrouped(match, side);
}

/** Whether a side left a list without items, and what introduced it as it was: new items can still go there. */
function canRefill(list: Node, side: Side, { regrouping, disputes }: Context): boolean {
  if (list.kind !== "list" || !list.parent?.match[side] || regrouping.underVacated(list.parent, side)) return false;
  if (previous(list) && !previous(list)?.match[side]) return false;
  return list.children.every(({ match }) => {
    const home = match[side]?.parent?.match.base;
    if (regrouping.isRegrouped(match, side)) return false;
    return home || (list.children.length === 1 && !match[side] && !disputes.replacementOf(list, side).length);
  });
}

/** Deleting against editing, moving, adding under, or replacing. */
function askAboutDeletions(side: Side, context: Context): void {
  const { nodes, runs, placement, disputes, regrouping } = context;
  const other = otherSide(side);
  const deleted = (old: Node, reason: "deleted" | "moved-and-deleted" = "deleted") => {
    let top = old;
    while (top.parent && !top.parent.match[side]) top = top.parent;
    const inside = descendants(top).filter(({ children }) => !children.length);
    if (inside.every(({ match }) => match[side])) disputes.ask([old], { reason: "regrouped", by: side });
    else if (reason !== "deleted") disputes.ask([old], { reason, by: other });
    else disputes.ask([old], { reason: disputes.replacementOf(top, side).length ? "replaced" : reason, by: side });
  };
  for (const node of nodes[other]) {
    const parent = runs.arrivals.has(node) ? placement.parentOf(node)?.base : undefined;
    if (!parent || parent.match[side] || parent.match.dispute || (isAdded(node) && isShared(node))) continue;
    if (canRefill(parent, side, context)) parent.match.refilled = true;
    else deleted(parent);
  }
  for (const old of nodes.base) {
    const { match } = old;
    if (match[side] || match.dispute) continue;
    const now = match[other];
    const trimmed = old.kind === "sentence" && !now && !old.parent?.match[side] && old.parent?.match[other];
    if (now && isMoved(match, other, context))
      deleted(old, old.parent?.match[side] || changedParent(match, other) ? "moved-and-deleted" : "deleted");
    else if (now && now.key !== old.key) deleted(old);
    else if (trimmed) deleted(old.parent as Node);
  }
  // A new heading would be left with nothing under it.
  for (const node of nodes[other]) {
    const isEmptied = node.kind === "section" && isAdded(node) && node.children.length > 0;
    if (isEmptied && node.children.every(({ match }) => match.base && !match[side]))
      disputes.ask([node, ...node.children], { reason: "deleted", by: side });
  }
  for (const node of nodes[other])
    if (
      runs.arrivals.has(node) &&
      isAdded(node) &&
      !isShared(node) &&
      regrouping.underVacated(node.parent?.match.base, side)
    )
      disputes.ask([node], { reason: "regrouped", by: side });
}

/** Both sides took a node out, and at least one put something else there. */
function askAboutReplacements({ nodes, disputes }: Context): void {
  const isOwn = new Map<Node[], boolean>();
  for (const old of nodes.base) {
    if (old.match.mine || old.match.theirs || old.match.dispute) continue;
    const [mine, theirs] = SIDES.map((side) => {
      const replacement = disputes.replacementOf(old, side);
      if (!isOwn.has(replacement)) isOwn.set(replacement, replacement.length > 0 && !replacement.some(isShared));
      return isOwn.get(replacement);
    });
    if (mine && theirs) disputes.ask([old], { reason: "changed" });
    else if (mine || theirs) disputes.ask([old], { reason: "deleted", by: mine ? "theirs" : "mine" });
  }
}

function askAboutMoves(context: Context): void {
  const { nodes, runs, placement, disputes } = context;
  for (const node of nodes.mine) {
    const { match } = node;
    if (!match.theirs || match.dispute || placement.agreeOn(match)) continue;
    if (!match.base) disputes.ask([node], { reason: "added-twice" });
    else if (runs.shifted.has(node) && runs.shifted.has(match.theirs)) {
      const within = SIDES.every((side) => !changedParent(match, side));
      const siblings = SIDES.flatMap(
        (side) => match[side]?.parent?.children.filter((each) => runs.shifted.has(each)) ?? [],
      );
      const moved = within ? siblings.filter((each) => each.match.base?.parent === match.base?.parent) : [node];
      disputes.ask(moved, { reason: new Set(moved.map((each) => each.match)).size > 1 ? "reordered" : "moved-twice" });
    }
  }
  // Each side moved something into what the other moved.
  for (const start of runs.arrivals.keys()) {
    const path: Node[] = [];
    let node = start.match.base && start;
    for (
      ;
      node && path.length < DEEPEST;
      node = node.parent && placement.placed(placement.parentOf(node) as Match, "both")
    )
      path.push(node);
    if (node) disputes.ask(path, { reason: "reordered" });
  }
}

/** A doubtful match is a question only if the other side did something that depends on it. */
function askAboutDoubts(side: Side, context: Context): void {
  const { nodes, runs, placement, disputes } = context;
  const other = otherSide(side);
  const asked = new Set<Node[]>();
  for (const old of nodes.base) {
    const { doubts, [side]: guess, [other]: now } = old.match;
    const rivals = doubts?.[side];
    if (!rivals || asked.has(rivals)) continue;
    const isSame = now?.content === old.content && !isMoved(old.match, other, context);
    // Which one is the old one also decides where something new beside it goes.
    const rival = rivals[0] as Node;
    const twin = guess
      ? rival.content === old.content
      : rival.parent?.match === old.parent?.match && runs.arrivals.get(rival) !== runs.departures[side].get(old);
    const anchors = twin || guess?.content === old.content;
    const beside = now && anchors ? [previous(now), now.parent?.children[now.index + 1]] : [];
    const isNew = (node?: Node) => {
      const run = node && !placement.agreeOn(node.match) && runs.arrivals.get(node);
      return run && (old.key !== "\n" || run.nodes.length > run.removed.length);
    };
    if (isSame && !beside.some(isNew)) continue;
    // If the side only made copies, it is all one which of them is deleted, or has a new neighbour.
    const copied =
      rivals.length < 9 &&
      rivals.every(
        (rival) =>
          rival.content === old.content &&
          rival.match[side] &&
          (rival.match.base || previous(rival)?.content === old.content),
      );
    if (guess && copied && ((isSame && old.kind !== "line") || (!now && !disputes.replacementOf(old, other).length)))
      continue;
    // Lines of code make sense only together.
    const whole = (node: Node) => (node.kind === "line" ? (node.parent as Node) : node);
    disputes.askWhole([old, ...rivals].map(whole), { reason: "ambiguous" });
    asked.add(rivals);
  }
}

/** Changes that only stand side by side, but depend on each other. */
function askAboutNeighbours(side: Side, { nodes, runs, regrouping, disputes }: Context): void {
  const other = otherSide(side);
  const changedOnlyBy = (line: Node | undefined, by: Side) =>
    !!line?.key.trim() && line.match[by]?.key !== line.key && line?.match[otherSide(by)]?.key === line?.key;
  for (const line of nodes.base) {
    const before = line.kind === "line" && isShared(line.parent as Node) ? previous(line) : undefined;
    if (before && changedOnlyBy(line, side) && changedOnlyBy(before, other))
      disputes.askWhole([before, line], { reason: "neighbours" });
  }
  for (const [{ base, [side]: parent }, sides] of runs.byParent) {
    for (const run of base && parent ? sides[other] : []) {
      const [before, after] = [base?.children[run.from - 1], base?.children[run.to]];
      const isIndented = (line?: Node) =>
        line?.kind === "line" && line.match[side] && line.match[side].text.search(/\S/) !== line.text.search(/\S/);
      if (before && isIndented(before) && (!after || isIndented(after)) && run.nodes.some((node) => !isShared(node)))
        disputes.askWhole([...(base?.children.filter(isIndented) ?? []), ...run.nodes], { reason: "neighbours" });
      const gone = runs.departures[side].get((before ?? after) as Node);
      if (!gone || !run.nodes.length || run.nodes.every(isShared)) continue;
      // Text in the middle of deleted text, or among things that were all replaced.
      const inside =
        before &&
        after &&
        !before.match[side] &&
        !after.match[side] &&
        (before.kind === "sentence" || before.kind === "line" || gone.nodes.some(isAdded));
      const swept =
        gone.removed.length === base?.children.length &&
        !regrouping.isRegrouped((gone.removed[0] as Node).match, side) &&
        (gone.removed.length > 1 || parent?.kind === "code") &&
        gone.nodes.length > 0;
      if (inside || (swept && gone.nodes.every((node) => isAdded(node))))
        disputes.ask([...run.nodes, ...gone.nodes, ...gone.removed.filter(({ match }) => !match[side])], {
          reason: inside ? "deleted" : "replaced",
          by: side,
        });
    }
  }
}

/** Finds where the two sides' changes to the structure cannot both hold. */
export function askAboutStructure(context: Context): void {
  for (const side of SIDES) askAboutDeletions(side, context);
  askAboutReplacements(context);
  askAboutMoves(context);
  for (const side of SIDES) askAboutDoubts(side, context);
  for (const side of SIDES) askAboutNeighbours(side, context);
}
