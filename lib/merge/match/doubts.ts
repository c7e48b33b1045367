import { changedParent, contains, groupBy, type Node, ownerOf, previous } from "../tree";
import type { Side } from "../types";
import type { Pairing } from "./pairing";
import { identity, searchAmong, similarity, wordsOf } from "./similarity";

const next = (node: Node) => node.parent?.children[node.index + 1];

/** A paragraph that took sentences from `old` is a part of it, and no rival. */
const isSplitOff = (node: Node, old: Node) =>
  node.kind === "paragraph" && node.children.some(({ match }) => match.base?.parent === old);

/** It seems moved and edited, while a look-alike that also seems edited stands in its place. */
function standInFor(old: Node, side: Side): Node[] | undefined {
  const [now, before] = [old.match[side], previous(old)];
  const anchor = before?.match[side];
  const standIn = before ? anchor && next(anchor) : old.parent?.match[side]?.children[0];
  if (!now || !standIn || standIn === now || standIn.kind !== old.kind) return undefined;
  const isEdited = (node: Node) => node.content !== node.match.base?.content;
  if (!isEdited(now) || !isEdited(standIn)) return undefined;
  // A block has no name but what introduces it, so there a little similarity is enough.
  const isIntroduced = (old.kind === "code" || old.kind === "list") && before?.kind === "paragraph";
  const least = isIntroduced ? 0.2 : Math.max(0.3, similarity(old, now) - 0.4);
  if ((!isIntroduced && old.name !== standIn.name) || similarity(old, standIn) <= least) return undefined;
  // The place of what introduces it is in question too.
  return isIntroduced ? [standIn, before] : [standIn];
}

/** Notes the matches, and the failures to match, that another reading of the same two texts would make differently. */
export function findDoubts(olds: Node[], news: Node[], pairing: Pairing): void {
  const { isFree, side } = pairing;
  const isLoose = (node?: Node): boolean =>
    !!node?.parent && isFree(node) && (!isFree(node.parent) || (node.parent.kind === "list" && isLoose(node.parent)));
  const [added, removed] = [groupBy(news.filter(isLoose), identity), groupBy(olds.filter(isLoose), identity)];
  const hasLoose = added.size + removed.size > 0;
  const search = searchAmong(news.filter(isFree), pairing.budget);
  /** The few unmatched nodes that follow a position. */
  const freeFrom = (parent: Node | undefined, index: number) => {
    const next = parent?.children.slice(index, index + 4) ?? [];
    return next.filter((_, count) => next.slice(0, count + 1).every(isFree));
  };

  const rivalsOf = (old: Node, now?: Node): Node[] | undefined => {
    if (!now) {
      // It seems deleted, but may have been moved and edited.
      if (!isLoose(old) || (old.kind === "paragraph" && !old.children.some(isFree))) return undefined;
      return (
        added.get(identity(old)) ??
        old.match.doubts?.[side] ??
        search(old).filter((node) => similarity(old, node) >= 0.5)
      );
    }
    if (old.match.doubts?.[side] || !old.parent) return undefined;
    const beside = [previous(now), now.parent?.children[now.index + 1]].filter(
      (node) => node && isFree(node),
    ) as Node[];
    const isTwin = (node: Node) =>
      identity(node) === identity(now) || (old.kind === "section" && node.name === old.name);
    const isAsClose = (node: Node) =>
      node.kind === old.kind &&
      !isSplitOff(node, old) &&
      (old.kind !== "section" || node.name === old.name) &&
      similarity(old, node) > Math.max(0.6, similarity(old, now) - 0.25);
    if (beside.some(isTwin)) return beside.filter(isTwin);
    const hasCopy = () => added.get(old.content)?.[0]?.parent === now.parent;
    const isBlock = ["list", "table", "code", "section"].includes(old.kind);
    const disturbed =
      identity(old) !== identity(now) || (isBlock && (previous(old)?.match !== previous(now)?.match || hasCopy()));
    const close = disturbed
      ? (isBlock ? search(old).filter(({ parent }) => parent === now.parent) : beside).filter(isAsClose)
      : [];
    if (close.length || old.kind === "list") return close;
    // It seems edited, but its old text stands elsewhere, or its new text stood elsewhere.
    if (identity(old) !== identity(now))
      return old.kind === "section" ? [] : (added.get(identity(old)) ?? removed.get(identity(now)));
    // It seems moved, but from a heading that is gone to one that is new: the two may only share a phrase.
    if (changedParent(old.match, side)) {
      const owners = [ownerOf(old), ownerOf(now)] as Node[];
      const isPhrase = old.kind === "item" && wordsOf(old).size < 4 && isFree(owners[1] as Node);
      const isIndented = contains(old.parent.match[side] as Node, now);
      return owners.every(isFree) ? owners : isPhrase && !isIndented ? [now] : [];
    }
    const isLike = (node: Node) =>
      isTwin(node) ||
      (old.kind === "section" && node.kind === old.kind
        ? similarity(old, node) > 0.5
        : pairing.isEdit(old, node, "in its place"));
    const before = [previous(old), previous(now)];
    const seemsMoved = before[0]?.match !== before[1]?.match && before.every((node) => !node || !isFree(node));
    // A twin seems deleted, and may be the one that came here.
    if (removed.has(identity(old)) && (seemsMoved || beside.some(isLike))) return removed.get(identity(old));
    if (seemsMoved && added.has(identity(old))) return added.get(identity(old));
    // It seems moved, while something like it stands in its place.
    const left = freeFrom(now.parent, (before[0]?.match[side]?.index ?? -1) + 1);
    return left.filter(left.at(-1) === before[1] ? isTwin : isLike);
  };
  for (const old of olds) {
    if (pairing.renumbered.has(old)) continue;
    const rivals = standInFor(old, side) ?? (hasLoose ? rivalsOf(old, old.match[side]) : []);
    if (rivals?.length) pairing.doubt(old, rivals);
  }
}
