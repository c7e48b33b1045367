import { bounds } from "./budget";
import { distantLineClashes } from "./distant-clashes";
import { type Group, growth, isShared, joinGroups, type Region, singleGroups, toRegions } from "./groups";
import { allBlank, diffLines, joinLooseEdits, type Lines, toLines } from "./lines";
import { type Budgets, mergeWords } from "./merge-words";
import { followMoves } from "./moves";
import { holdsSentenceEnd, lineEndsSentence } from "./sentence-ends";
import { type Edit, numbering } from "./sequence";
import { clean, conflict, mapSides, mergeWhole, otherSide, SIDES, type Side } from "./sides";
import type { Chunk, Sides } from "./types";

/** How many wrapped lines to search for the start or the end of a sentence. */
const SENTENCE_LINES = 8;

/** Takes in the rest of a wrapped sentence. Lines without any punctuation are left as lines. */
function widenToSentences(group: Group, { texts, kinds }: Lines): Group {
  const splitsSentence = (line: number) =>
    kinds[line] === "wrapped" && !lineEndsSentence(texts[line - 1] ?? "", texts[line] ?? "");
  let { from, to } = group;
  while (group.from - from < SENTENCE_LINES && splitsSentence(from)) from--;
  while (to - group.to < SENTENCE_LINES && splitsSentence(to)) to++;
  return texts.slice(from, to).some(holdsSentenceEnd) ? { ...group, from, to } : group;
}

function groupEdits(edits: Record<Side, Edit[]>, base: Lines): Group[] {
  const changesLength = (edit: Edit | undefined) => !!edit && growth(edit) !== 0;
  const near = joinGroups(
    singleGroups((side) => joinLooseEdits(edits[side], base)),
    (first, second) =>
      second.from <= first.to ||
      ([first.edits.at(-1), second.edits[0]].some(changesLength) && allBlank(base, first.to, second.from)),
  );
  const widened = near.map((group) => (isShared(group) ? widenToSentences(group, base) : group));
  return joinGroups(widened, (first, second) => second.from <= first.to);
}

/** Whether one side put plain text in place of several sections. A few words in common with them are chance. */
function replacesSections({ edits }: Region, lines: Sides<Lines>): boolean {
  const headings = ({ kinds }: Lines, from: number, to: number) =>
    kinds.slice(from, to).filter((kind) => kind === "heading").length;
  return edits.some(
    ({ side, from, to, start, end }) =>
      (end - start) * 4 < to - from &&
      headings(lines.base, from, to) > 1 &&
      !headings(lines[side], start, end) &&
      !allBlank(lines[side], start, end),
  );
}

/** Merges texts whose every line, the last too, ends in a line feed. */
export function mergeLines(texts: Sides<string[]>): Chunk[] {
  const budgets: Budgets = {
    mine: { left: bounds.steps },
    theirs: { left: bounds.steps },
    words: { left: bounds.words },
  };
  const idOf = numbering();
  let lines = mapSides(texts, (each) => toLines(each, each.map(idOf)));
  const diffSides = ({ base, mine, theirs }: Sides<Lines>) => ({
    mine: diffLines(base, mine, budgets.mine),
    theirs: diffLines(base, theirs, budgets.theirs),
  });

  let edits = diffSides(lines);
  const movers = new Map<number, Side>();
  for (const side of SIDES) {
    const other = otherSide(side);
    const mover = { lines: lines[side], edits: joinLooseEdits(edits[side], lines.base) };
    const followed = followMoves(lines.base, mover, { lines: lines[other], edits: edits[other] });
    if (!followed) continue;
    lines = { ...lines, base: followed.base, [other]: followed.editor };
    edits = diffSides(lines);
    for (const id of followed.moved) if (lines.base.count(id) === 1) movers.set(id, side);
  }

  const regions = toRegions(groupEdits(edits, lines.base), lines.base.ids.length);
  const contested = distantLineClashes(regions, lines);
  return regions.flatMap((region): Chunk[] => {
    const { from, to, spans } = region;
    if (!region.edits.length) {
      const kept = lines.base.texts.slice(from, to);
      if (!movers.size) return [clean(kept.join(""), "base")];
      return kept.map((text, index) => clean(text, movers.get(lines.base.ids[from + index] ?? -1) ?? "base"));
    }
    const sides = mapSides(spans, (span, version) => lines[version].texts.slice(span.from, span.to).join(""));
    if (contested.has(region) && sides.mine !== sides.theirs) return [conflict(sides)];
    const whole = mergeWhole(sides);
    return (
      (whole.kind === "conflict" && !replacesSections(region, lines) && mergeWords(lines, spans, budgets)) || [whole]
    );
  });
}
