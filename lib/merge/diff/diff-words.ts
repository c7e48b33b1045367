import { type Budget, bounds } from "../budget";
import { cutText, LONGEST_MATCH, splitsCharacter, UNSPACED } from "../characters";
import type { DiffPart } from "../types";
import { diffLines, joinLooseEdits, sharedEnds, splitLines } from "./lines";
import { diffSequences, type Edit, joinEdits, numbering } from "./sequence";
import { type Sequence, slideEdits } from "./slide";

const LETTER = String.raw`(?![${UNSPACED}])[\p{L}\p{N}\p{M}_]`;
/** A word, a line end, a run of spaces, a flag, or any other single character. */
const PIECE = new RegExp(
  String.raw`(?:${LETTER}|(?<=\p{L})['’](?=\p{L})){1,${LONGEST_MATCH}}|\r\n|[ \t]{1,${LONGEST_MATCH}}|\p{RI}\p{RI}|[^]`,
  "uy",
);

type AddPart = (kind: DiffPart["kind"], text: string) => void;

/** Calls `same` and `changed` in turn with the text between the edits and inside them. */
function walk(
  edits: Edit[],
  before: string[],
  after: string[],
  add: AddPart,
  changed: (old: string, now: string) => void,
) {
  let reached = 0;
  for (const { from, to, start, end } of edits) {
    add("same", before.slice(reached, from).join(""));
    changed(before.slice(from, to).join(""), after.slice(start, end).join(""));
    reached = to;
  }
  add("same", before.slice(reached).join(""));
}

const replaces = ({ from, to, start, end }: Edit) => to > from && end > start;

/** A lone space or mark between two changes is noise: "a b" to "c d" is one change, and so is "4,000" to "6,500". */
function joinCloseEdits(edits: Edit[], before: string[]): Edit[] {
  return joinEdits(edits, (a, b) => {
    if (b.from - a.to !== 1) return a.to === b.from;
    const between = before[a.to] ?? "";
    return between === " " || (/^[.,:/-]$/.test(between) && replaces(a) && replaces(b));
  });
}

function diffPassage(before: string, after: string, budgets: Record<"words" | "steps", Budget>, add: AddPart): void {
  const replace = (old: string, now: string) => {
    add("removed", old);
    add("added", now);
  };
  let [head, tail] = sharedEnds([before, after], " ");
  if ([before, after].some((text) => splitsCharacter(text, head))) head = 0;
  if ([before, after].some((text) => splitsCharacter(text, text.length - tail))) tail = 0;
  const [old = "", now = ""] = [before, after].map((text) => text.slice(head, text.length - tail));
  const cut = (text: string) => {
    const pieces = cutText(text, PIECE, budgets.words.left);
    budgets.words.left -= pieces?.length ?? budgets.words.left;
    return pieces;
  };
  add("same", before.slice(0, head));
  const [oldPieces, newPieces] = old && now ? [cut(old), cut(now)] : [];
  if (oldPieces && newPieces) {
    const idOf = numbering();
    const read = (pieces: string[]): Sequence => ({
      ids: pieces.map(idOf),
      seam: (position) => (pieces[position - 1]?.endsWith("\n") === false ? 0 : 1),
    });
    const [from, to] = [read(oldPieces), read(newPieces)];
    const edits = slideEdits(diffSequences(from.ids, to.ids, "words", budgets.steps), from, to);
    walk(joinCloseEdits(edits, oldPieces), oldPieces, newPieces, add, replace);
  } else replace(old, now);
  add("same", before.slice(before.length - tail));
}

/** The words that differ. The parts without "added" spell `before`, and those without "removed" spell `after`. */
export function diffWords(before: string, after: string): DiffPart[] {
  const parts: DiffPart[] = [];
  const add: AddPart = (kind, text) => {
    const last = parts.at(-1);
    if (last?.kind === kind) last.text += text;
    else if (text) parts.push({ kind, text });
  };
  const budgets = { words: { left: bounds.words }, steps: { left: bounds.steps } };
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  if (oldLines && newLines) {
    const edits = joinLooseEdits(diffLines(oldLines, newLines, budgets.steps), oldLines);
    walk(edits, oldLines, newLines, add, (removed, added) => diffPassage(removed, added, budgets, add));
  } else {
    const [head, tail] = sharedEnds([before, after], "\n");
    add("same", before.slice(0, head));
    diffPassage(before.slice(head, before.length - tail), after.slice(head, after.length - tail), budgets, add);
    add("same", before.slice(before.length - tail));
  }
  return parts;
}
