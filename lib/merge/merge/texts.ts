import { counted } from "../match/renumbered";
import { nameWords, nearlySame } from "../match/similarity";
import { clean, mapSides, mergeLayout, otherSide, SIDES, whoChanged } from "../sides";
import { type Dispute, isLead, type Match, type Node, versionsOf } from "../tree";
import type { Clean, Side } from "../types";
import { type WordMerger, wordMerger } from "../words/merge-words";
import type { Context } from "./clashes";
import { firstNumbers } from "./list-numbers";
import { isAdded, isShared } from "./runs";
import { mergeRows, rearrangedColumns } from "./tables";

/** The side that re-wrapped a paragraph more. Two wrappings laid over each other would be ragged. */
function wrappingSide(paragraph: Match): Side {
  const wraps = (node?: Node) =>
    node?.children.reduce((count, { gap, text }) => count + (gap + text).split("\n").length - 1, 0) ?? 0;
  const change = (side: Side) => Math.abs(wraps(paragraph[side]) - wraps(paragraph.base));
  return change("mine") > change("theirs") ? "mine" : "theirs";
}

function mergeOwnText(match: Match, mergeWords: WordMerger, wrappers: Map<Match, Side>): Clean[] | undefined {
  const nodes = versionsOf(match);
  const { kind } = nodes.base;
  const texts = mapSides(nodes, ({ text }) => text);
  if (!match.base) return nodes.mine.key === nodes.theirs.key ? [clean(texts.theirs, "both")] : undefined;
  if (kind === "section" && !whoChanged(mapSides(nodes, ({ level }) => level))) return undefined;
  const writer = whoChanged(texts);
  if (writer) return [clean(mergeLayout(texts), writer)];
  if (kind === "sentence" || (kind === "definition" && nodes.base.name.startsWith("[^"))) {
    const paragraph = (nodes.base.parent as Node).match;
    if (!wrappers.has(paragraph)) wrappers.set(paragraph, wrappingSide(paragraph));
    return mergeWords(texts, wrappers.get(paragraph));
  }
  const editor = whoChanged(mapSides(nodes, ({ key }) => key));
  if (editor) return [clean(texts[editor === "mine" ? editor : "theirs"], editor === "base" ? "both" : editor)];
  return kind === "row" || kind === "table" ? mergeRows(match, mergeWords) : undefined;
}

/** Whether one side changed a node in a way that what the other put under it, or its tick or note, may not fit. */
function outgrows(match: Match, side: Side, { runs }: Context): boolean {
  const { base, [side]: now, [otherSide(side)]: other } = match;
  if (!base || !now || !other) return false;
  if (base.kind === "item")
    return (
      ((other.key !== base.key && now.key === base.key) || (other.name !== base.name && other.name !== now.name)) &&
      now.name !== base.name &&
      !nearlySame(nameWords(base), nameWords(now, base))
    );
  const brought = runs.of(other).some(({ nodes }) => nodes.some((node) => !isShared(node) || !isAdded(node)));
  if (base.kind === "field") return brought && now.key !== base.key && now.key !== other.key;
  return brought && now.name !== other.name && !!rearrangedColumns(match, side);
}

/** The steps whose numbers would repeat or skip, because one side renumbered and the other put in or took out too. */
function misnumbered(match: Match): Node[] {
  const steps = mapSides(versionsOf(match), (node) => [...counted(node).keys()]);
  if (SIDES.some((side) => steps[side].length === steps.base.length)) return [];
  const olds = new Set(steps.base.map((step) => step.match));
  const shifted = SIDES.flatMap((side) => steps[side].filter((step, at) => step.match !== steps.base[at]?.match));
  return shifted.some((step) => olds.has(step.match)) ? shifted : [];
}

function askAboutText(node: Node, { disputes }: Context): void {
  const { match, kind, parent } = node;
  const dispute: Dispute = { reason: match.base ? "changed" : "added-alike" };
  const table = kind === "row" ? parent : node;
  const by = SIDES.find((side) => table && rearrangedColumns(table.match, side));
  if (table && by) disputes.askWhole([table], { reason: "columns", by });
  else if (kind === "table" || kind === "code" || kind === "item" || (kind === "field" && node.children.length))
    disputes.askWhole([node], dispute);
  else {
    match.wording = dispute;
    // Two versions of a paragraph's or an item's only sentence are two paragraphs, or two items.
    const isOnly =
      kind === "sentence" &&
      SIDES.every(
        (side) => parent?.match[side]?.children.length === 1 && parent.match[side].children[0]?.match === match,
      );
    if (!parent || !isOnly) return;
    parent.match.wording = dispute;
    if (SIDES.every((side) => isLead(parent.match[side] as Node)) && parent.parent && isShared(parent.parent))
      parent.parent.match.wording ??= dispute;
  }
}

/** Merges the text of each node that both sides have, or asks. */
export function mergeTexts(context: Context): void {
  const mergeWords = wordMerger();
  const wrappers = new Map<Match, Side>();
  const clashing: Node[] = [];
  for (const node of context.nodes.mine) {
    const { match } = node;
    const { base, theirs } = match;
    if (
      !theirs ||
      (base?.content === node.content &&
        base.content === theirs.content &&
        base.text === node.text &&
        base.text === theirs.text &&
        node.level === theirs.level &&
        node.kind !== "list")
    )
      continue;
    match.merged = mergeOwnText(match, mergeWords, wrappers);
    if (!match.merged) clashing.push(node);
    if (node.kind === "list" && base && !whoChanged(firstNumbers(match)))
      context.disputes.askWhole([node], { reason: "changed" });
    const steps = misnumbered(match);
    if (steps.length) context.disputes.askWhole(steps, { reason: "unsafe" });
    const by = SIDES.find((side) => outgrows(match, side, context));
    if (by)
      context.disputes.askWhole([node], node.kind === "table" ? { reason: "columns", by } : { reason: "changed" });
  }
  for (const node of clashing) if (!node.match.wording) askAboutText(node, context);
}
