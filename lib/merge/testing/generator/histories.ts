import { all, clone, type Part, textOf, write } from "./model";
import { indexOf, staying } from "./oracle";

// Two histories can end in the same text: deleting a line and typing it again elsewhere is also a move. No merge can
// tell them apart, so it is held to the shortest.

const plainWords = (node: Part) => textOf(node).split(/\s+/);

/** How many inserts, deletes, moves and one-word edits lead from `base` to `side`, going by the identities. */
function stepsBetween(base: Part, side: Part): number {
  const [olds, news] = [indexOf(base), indexOf(side)];
  let steps = 0;
  for (const [id, { parent }] of olds) if (!news.has(id) && news.has(parent)) steps++;
  for (const [id, { node, parent }] of news) {
    const old = olds.get(id);
    if (!old) {
      if (olds.has(parent)) steps++;
      continue;
    }
    const [before, after] = [plainWords(old.node), plainWords(node)];
    steps += Math.max(
      before.filter((word) => !after.includes(word)).length,
      after.filter((word) => !before.includes(word)).length,
    );
    const kept = staying(node, olds);
    steps +=
      Number(old.node.mark !== node.mark) + Number(old.parent !== parent) + kept.size - Math.max(0, ...kept.values());
  }
  return steps;
}

/** Pairs two parts, and what is alike inside them. */
function counterparts(a: Part, b: Part): [Part, Part][] {
  const left = [...b.children];
  const take = (test: (other: Part) => boolean) => left.splice(left.findIndex(test) >>> 0, 1)[0];
  const exact = a.children.map((child) =>
    take((other) => other.kind === child.kind && textOf(other) === textOf(child)),
  );
  const inner = a.children.flatMap((child, index) => {
    const twin = exact[index] ?? take((other) => other.kind === child.kind);
    return twin ? counterparts(child, twin) : [];
  });
  return [[a, b], ...inner];
}

/** The same text with the identities of two parts exchanged. `other` may be one that the side does not have. */
function relabelled(side: Part, node: Part, other: Part): Part {
  const ids = new Map(
    counterparts(node, other).flatMap(
      ([a, b]) =>
        [
          [a.id, b.id],
          [b.id, a.id],
        ] as [number, number][],
    ),
  );
  const root = clone(side);
  for (const each of all(root)) {
    each.id = ids.get(each.id) ?? each.id;
    // Edits combine by position, so a part that takes an identity is cut into words as that one was.
    const model = all(other).find(({ id }) => id === each.id);
    if (model && model.words.length !== each.words.length && model.words.length)
      each.words = model.words.map((_, i) => (i ? "" : each.words.join("")));
  }
  return root;
}

const isAlike = (a: Part, b: Part) =>
  a.kind === b.kind && (write(a) === write(b) || stepsBetween(a, relabelled(b, b, a)) <= 2);

/** Other identities for the side's text, from exchanging look-alikes once or twice, that need no more steps. */
export function otherHistories(base: Part, side: Part, depth = 2): Part[] {
  const steps = stepsBetween(base, side);
  const [olds, news] = [indexOf(base), indexOf(side)];
  const others = [...all(side), ...all(base)];
  const isTouched = (node: Part) => {
    const [old, now] = [olds.get(node.id), news.get(node.id)];
    return !old || !now || write(old.node) !== write(now.node) || old.parent !== now.parent || old.index !== now.index;
  };
  const found = all(side)
    .flatMap((node) =>
      others
        .filter((other) => other.id !== node.id && (isTouched(node) || isTouched(other)) && isAlike(node, other))
        .map((other) => relabelled(side, node, other)),
    )
    .filter((root) => indexOf(root).size === news.size && stepsBetween(base, root) <= steps);
  const gains = found.filter((root) => stepsBetween(base, root) < steps);
  return depth > 1 ? [...found, ...gains.flatMap((root) => otherHistories(base, root, depth - 1))] : found;
}

/** The steps of both sides. What both deleted, or both added, is one. */
export function totalSteps(base: Part, mine: Part, theirs: Part): number {
  const [olds, own, others] = [indexOf(base), indexOf(mine), indexOf(theirs)];
  const deleted = [...olds].filter(([id, { parent }]) =>
    [own, others].every((side) => !side.has(id) && side.has(parent)),
  );
  const added = [...own].filter(([id, { parent }]) => !olds.has(id) && others.has(id) && olds.has(parent));
  return stepsBetween(base, mine) + stepsBetween(base, theirs) - deleted.length - added.length;
}

/** `theirs`, with what both sides added under one parent taken as one addition. */
export function withSharedAdditions(base: Part, mine: Part, theirs: Part): Part {
  const [olds, own] = [indexOf(base), indexOf(mine)];
  let result = clone(theirs);
  // Two new lists that touch are one list, and the same new item in both is one item.
  for (const node of all(result)) {
    const twin = own
      .get(indexOf(result).get(node.id)?.parent ?? 0)
      ?.node.children.find(
        (other) =>
          !olds.has(other.id) && other.kind === node.kind && other.mark === node.mark && textOf(other) === textOf(node),
      );
    if (twin && (node.kind === "list" || node.kind === "item") && !olds.has(node.id) && !indexOf(result).has(twin.id))
      node.id = twin.id;
  }
  for (const { node, parent } of indexOf(result).values()) {
    const twin = own.get(parent)?.node.children.find((other) => !olds.has(other.id) && write(other) === write(node));
    if (twin && !olds.has(node.id) && !indexOf(result).has(twin.id)) result = relabelled(result, node, twin);
  }
  return result;
}
