import { otherSide, SIDES } from "../sides";
import { changedParent, contains, descendants, type Match, type Node, ownerOf, previous } from "../tree";
import type { Side, Sides } from "../types";

/** Whether a node is under the same heading or item as before. A title that only one version has is the page. */
export function keepsOwner(old: Node, now: Node): boolean {
  const [before, after] = [ownerOf(old), ownerOf(now)];
  const isTitle = (node?: Node) => node?.level === 1 && node.index < 2;
  const gainedTitle = !before?.parent && isTitle(after) && !after?.match.base;
  const lostTitle = !after?.parent && isTitle(before) && !(before?.match.mine && before.match.theirs);
  return before?.match === after?.match || gainedTitle || lostTitle;
}

/**
 * A heading or a blank line put in, or taken out, gives what follows another parent though nobody moved it. This tells
 * that from a move.
 */
export class Regrouping {
  private readonly positions: Partial<Record<Side, Map<Node, number>>> = {};
  private readonly vacated = { mine: new Map<Node, boolean>(), theirs: new Map<Node, boolean>() };

  constructor(private readonly nodes: Sides<Node[]>) {}

  /** Whether the node has another parent in the side, and yet the same text before it. */
  isRegrouped(match: Match, side: Side): boolean {
    const [old, now] = [match.base, match[side]];
    if (!old || !now || !changedParent(match, side)) return false;
    if (old.parent?.match[side] && now.parent?.match.base && now.kind !== "section") return false;
    const positions = this.positionsIn(side);
    return positions.get(old) === positions.get(now);
  }

  private positionsIn(side: Side): Map<Node, number> {
    if (this.positions[side]) return this.positions[side];
    const positions = new Map<Node, number>();
    for (const nodes of [this.nodes.base, this.nodes[side]]) {
      let count = 0;
      for (const node of nodes) {
        positions.set(node, count);
        if (node.key && node.match.base && node.match[side]) count++;
      }
    }
    this.positions[side] = positions;
    return positions;
  }

  /**
   * Whether a side put all of a section's text under another heading that holds nothing else, as when "Unreleased"
   * becomes a release. The section may then be either of the two.
   */
  private isVacated(section: Node, side: Side): boolean {
    const kept = (old: Node) =>
      descendants(old).filter((node) => node !== old && !node.children.length && node.match[side]);
    const lostAll = (old: Node) => kept(old).every(({ match }) => !contains(old.match[side] as Node, match[side]));
    if (section.kind !== "section" || !section.match[side] || section.content === section.match[side].content)
      return false;
    let heir = lostAll(section) ? kept(section)[0]?.match[side] : undefined;
    while (heir && (heir.kind !== "section" || heir.level > section.level)) heir = heir.parent;
    const former = heir?.match.base;
    return !!heir && (!former || (kept(former).length > 0 && lostAll(former)));
  }

  underVacated(old: Node | undefined, side: Side): boolean {
    if (!old) return false;
    const known =
      this.vacated[side].get(old) ??
      (this.isVacated(old, side) || (!changedParent(old.match, side) && this.underVacated(old.parent, side)));
    this.vacated[side].set(old, known);
    return known;
  }

  /**
   * A list has no identity but its items, so one that went under another heading may only have lost them. What the
   * other side added to it must not be carried along: the moved one is taken for a new one.
   */
  leaveAdditionsBehind(): void {
    for (const side of SIDES) {
      const mover = otherSide(side);
      const left = new Set<Node>();
      for (const node of this.nodes[side]) {
        if (node.match.base?.parent?.match === node.parent?.match && node.match.base) continue;
        for (let old = node.parent?.match.base; old?.parent && old.kind !== "item"; old = old.parent) {
          const now = old.match[mover];
          if (!now || old.kind === "paragraph") break;
          const gainedHeading = !ownerOf(old)?.parent && this.isRegrouped(old.match, mover);
          const movedAway = !keepsOwner(old, now) && !gainedHeading;
          const relabelled =
            old.children.length === 1 &&
            previous(old)?.match[mover] &&
            previous(old)?.match !== previous(now)?.match &&
            old.index !== now.index &&
            !!previous(now)?.match.base;
          if (old === node.parent?.match.base && old.kind === "list" && (movedAway || relabelled)) left.add(old);
          else if (movedAway && this.underVacated(old.parent, mover))
            for (let inner = node.parent?.match.base; inner && inner !== old.parent; inner = inner.parent)
              left.add(inner);
        }
      }
      for (const old of left) {
        const now = old.match[mover] as Node;
        now.match = { [mover]: now };
        old.match[mover] = undefined;
      }
    }
  }
}
