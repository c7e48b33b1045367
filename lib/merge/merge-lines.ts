import { bounds } from "./budget";
import { distantClashes, type Group, growth, isShared, joinGroups, type Span, singleGroups, toRegions } from "./groups";
import { allBlank, diffLines, joinLooseEdits, type Lines, toLines } from "./lines";
import { isFlowing } from "./markdown";
import { type Budgets, mergeWords } from "./merge-words";
import { followMoves } from "./moves";
import { type Edit, numbering } from "./sequence";
import { clean, mapSides, mergeWhole, otherSide, SIDES, type Side } from "./sides";
import { holdsSentenceEnd, lineEndsSentence } from "./tokens";
import type { Chunk, Sides } from "./types";

/** How many wrapped lines to search for the start or the end of a sentence. */
const SENTENCE_LINES = 8;
/** A shorter line may well be added twice. */
const DISTINCTIVE_LENGTH = 16;

/** Takes in the rest of a wrapped sentence. Lines without any punctuation are left as lines. */
function widenToSentences(group: Group, { texts, kinds }: Lines): Group {
  const splitsSentence = (line: number) => kinds[line] === "wrapped" && !lineEndsSentence(texts[line - 1] ?? "");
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

/** The lines that are unlikely to be the same by chance. */
function distinctiveLines(lines: Sides<Lines>, version: keyof Sides, { from, to }: Span): number[] {
  const own = lines[version];
  return own.ids.slice(from, to).filter((id, index) => {
    if (lines.base.count(id) > 1 || lines.mine.count(id) > 1 || lines.theirs.count(id) > 1) return false;
    const text = own.texts[from + index] ?? "";
    if (lines.base.count(id)) return /[\p{L}\p{N}]/u.test(text);
    if (!lines.mine.count(id) || !lines.theirs.count(id)) return false;
    const kind = own.kinds[from + index];
    return text.length > DISTINCTIVE_LENGTH && (isFlowing(kind) || kind === "row");
  });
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
  const contested = new Set(distantClashes(regions, (version, span) => distinctiveLines(lines, version, span)));
  return regions.flatMap((region): Chunk[] => {
    const { from, to, spans } = region;
    if (!region.edits.length) {
      const kept = lines.base.texts.slice(from, to);
      if (!movers.size) return [clean(kept.join(""), "base")];
      return kept.map((text, index) => clean(text, movers.get(lines.base.ids[from + index] ?? -1) ?? "base"));
    }
    const sides = mapSides(spans, (span, version) => lines[version].texts.slice(span.from, span.to).join(""));
    if (contested.has(region)) return [{ kind: "conflict", ...sides }];
    const whole = mergeWhole(sides);
    return (whole.kind === "conflict" && mergeWords(lines, spans, budgets)) || [whole];
  });
}
