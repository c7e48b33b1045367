import { wordsOf } from "../match/similarity";
import { otherSide, SIDES } from "../sides";
import { changedParent, groupBy, type Node, survives } from "../tree";
import type { Side } from "../types";
import type { Context } from "./clashes";
import { isAdded } from "./runs";

/** Each side removed a different copy, so that together they would leave none. */
function askAboutRemovedCopies({ nodes, disputes }: Context): void {
  const removed = nodes.base.filter(({ match }) => !survives(match));
  const contents = new Set(removed.map(({ content }) => content));
  const scope = (node: Node) =>
    `${node.content} ${node.kind === "paragraph" || wordsOf(node).size > 5 ? "" : node.parent?.order}`;
  for (const copies of groupBy(
    nodes.base.filter(({ content }) => contents.has(content)),
    scope,
  ).values()) {
    const removedBy = (side: Side) =>
      copies.some(
        (old) => old.match[otherSide(side)] && old.parent?.match[side] && !disputes.replacementOf(old, side).length,
      );
    if (
      copies.length > 1 &&
      !copies.some(({ match }) => survives(match)) &&
      SIDES.every(removedBy) &&
      wordsOf(copies[0] as Node).size
    )
      disputes.ask(
        copies.filter(({ match }) => match.mine || match.theirs),
        { reason: "copies" },
      );
  }
}

/** Both sides added a copy of something to one place. It is one addition, unless one of them may have moved it there. */
function askAboutSharedCopies({ nodes, runs, disputes }: Context): void {
  const olds = groupBy(nodes.base, ({ content }) => content);
  for (const node of nodes.mine) {
    const { theirs, dispute } = node.match;
    const twins = theirs && !dispute && isAdded(node) && runs.arrivals.has(node) && olds.get(node.content);
    if (!twins || !node.parent?.match.base || twins.length > 64 || !wordsOf(node).size) continue;
    const gone = twins.filter(
      ({ match }) => !match.mine !== !match.theirs || SIDES.some((side) => changedParent(match, side)),
    );
    if (gone.length) disputes.ask([node, ...gone], { reason: "ambiguous" });
  }
}

/** Finds where text that stands more than once would be lost or doubled. */
export function askAboutCopies(context: Context): void {
  askAboutRemovedCopies(context);
  askAboutSharedCopies(context);
}
