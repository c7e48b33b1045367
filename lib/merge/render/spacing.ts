import { firstNumbers, numberOf } from "../merge/list-numbers";
import { WIDE_STOPS } from "../parse/sentences";
import { mapSides, mergeLayout, VERSIONS } from "../sides";
import { anyNode, type Match, type Node, previous, versionsOf } from "../tree";
import type { Version } from "../types";

const AFTER_WIDE_STOP = new RegExp(`[${WIDE_STOPS}].?$`);

/** The gap between two nodes that are neighbours in no version, going by the gaps that stood around them. */
function newGap(parent: Match, before: Match | undefined, match: Match): string {
  const [left, right, { kind: container }] = [before && anyNode(before), anyNode(match), anyNode(parent)];
  const near = (version: Version) => {
    const [node, earlier, siblings] = [match[version], before?.[version], parent[version]?.children ?? []];
    const candidates = before ? [node, earlier && siblings[earlier.index + 1], siblings[1]] : [siblings[0]];
    return candidates.filter(
      (each) => each?.parent?.match === parent && each.kind === right.kind && previous(each)?.kind === left?.kind,
    );
  };
  const usual = [...near("theirs"), ...near("mine"), ...near("base")][0]?.gap;
  if (!left) return usual ?? (container === "section" ? "\n" : "");
  if (container === "paragraph") {
    if (AFTER_WIDE_STOP.test(left.text.slice(-2))) return usual ?? "";
    // Lines without a stop would run into each other.
    return /[\p{L}\p{N}]$/u.test(left.text.slice(-2)) && !usual?.includes("\n") ? "\n" : usual || " ";
  }
  if (!["document", "section", "item", "quote"].includes(container)) return usual ?? "";
  const tight =
    right.kind === "definition"
      ? left.kind === right.kind && usual !== "\n"
      : container === "item" && right.kind === "list";
  return usual || (tight ? "" : "\n");
}

/** What stands between two merged siblings, or before the first. `answer` is the version to follow if one is chosen. */
export function gapBetween(parent: Match, before: Match | undefined, match: Match, answer?: Version): string {
  const gapIn = (version: Version) => {
    const node = match[version];
    return node?.parent?.match === parent && previous(node)?.match === before ? node.gap : undefined;
  };
  const [base, mine, theirs] = VERSIONS.map(gapIn);
  const merged =
    [mine, theirs]
      .filter((gap) => gap !== undefined && gap !== base)
      .sort()
      .at(-1) ?? base;
  return (answer && gapIn(answer)) ?? merged ?? newGap(parent, before, match);
}

const styleOf = (list?: Node) => list?.children[0]?.marker.trimEnd().replace(/\d+/, "1") ?? "";

/** How much each number is above the last: 1, 0, or NaN for no rule. One item fits any rule. */
function stepOf({ children }: Node): number | undefined {
  if (children.length < 2) return undefined;
  const [start, step] = [numberOf(children[0]), numberOf(children[1]) - numberOf(children[0])];
  const isRegular = children.every((item, index) => /\d+/.exec(item.marker)?.[0] === `${start + step * index}`);
  return isRegular && (step === 0 || step === 1) ? step : Number.NaN;
}

/** Gives each item of a merged list its marker: in the list's style, and counting on if the list did. */
export function listMarkers(list: Match, answer?: Version): (item: Match, index: number) => string {
  const versions = versionsOf(list);
  const style = mergeLayout(mapSides(versions, styleOf));
  const steps = mapSides(versions, stepOf);
  const step =
    mergeLayout({ base: steps.base, mine: steps.mine ?? steps.base, theirs: steps.theirs ?? steps.base }) ?? 1;
  const starts = firstNumbers(list);
  const start = Number(answer ? starts[answer] : mergeLayout(starts));
  return (item, index) => {
    const nodes = versionsOf(item);
    let marker = mergeLayout(mapSides(nodes, (node) => node.marker));
    const home = [nodes.theirs, nodes.mine, nodes.base].filter((node) => node.marker === marker);
    if (!home.some(({ parent }) => styleOf(parent) === style)) marker = style + (/\s*$/.exec(marker)?.[0] ?? " ");
    return Number.isNaN(start + step)
      ? marker
      : marker.replace(/\d+/, (old) => (Number(old) === start + step * index ? old : `${start + step * index}`));
  };
}
