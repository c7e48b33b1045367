import { type Budget, bounds } from "../budget";
import { cutText, LONGEST_MATCH, UNSPACED, wordShare } from "../characters";
import { diffSequences, type Edit, numbering } from "../diff/sequence";
import { slideEdits } from "../diff/slide";
import { SPAN, unwrapped } from "../parse/sentences";
import { clean, mapSides, mergeLayout, otherSide, SIDES, whoChanged } from "../sides";
import type { Clean, Side, Sides } from "../types";

/** Two people's edits to one sentence merge only with this many untouched words between them. */
const WORDS_APART = 8;
/** A sentence is rewritten once it has lost this many words, and half of all that it had. */
const REWRITE_WORDS = 4;

const PIECE = new RegExp(
  String.raw`(?:\r[ \t>]*|[ \t\n]){1,${LONGEST_MATCH}}|[${UNSPACED}]|(?:${SPAN}|[^ \t\r\n${UNSPACED}]){1,${LONGEST_MATCH}}`,
  "uy",
);
/** A word that would begin a list, heading, quotation or table if a wrap put it first on its line. */
const BLOCK_START = /^(?:(?:[-*+=]+|#{1,6}|\d{1,9}[.)])$|[>|]|```|~~~)/;

interface Word {
  /** The spaces, or the wrap, before it. */
  gap: string;
  text: string;
}

type Words = Sides<Word[]>;
type SideEdit = Edit & { side: Side; shared?: Edit };

function readWords(text: string, budget: Budget): Word[] | undefined {
  const pieces = cutText(text, PIECE, budget.left * 2);
  budget.left -= pieces ? pieces.length / 2 : Infinity;
  const words: Word[] = [];
  let gap = "";
  for (const piece of pieces ?? []) {
    const isSpace = /^[ \t\r\n][ \t\r\n>]*$/.test(piece);
    if (!isSpace) words.push({ gap, text: piece });
    gap = isSpace ? gap + piece : "";
  }
  return pieces && words;
}

/** Both sides' edits in order, with those that both made listed once. */
function editsOf(words: Words, steps: Budget): SideEdit[] {
  const idOf = numbering();
  const ids = mapSides(words, (each) => ({ ids: each.map(({ text }) => idOf(unwrapped(text))), seam: () => 0 }));
  const edits = SIDES.flatMap((side) =>
    slideEdits(diffSequences(ids.base.ids, ids[side].ids, "words", steps), ids.base, ids[side]).map(
      (edit): SideEdit => ({ ...edit, side }),
    ),
  ).sort((a, b) => a.from - b.from || a.to - b.to);
  const added = ({ side, start, end }: SideEdit) => ids[side].ids.slice(start, end).join();
  return edits.filter((edit, index) => {
    const twin = edits[index - 1];
    if (twin?.from !== edit.from || twin.to !== edit.to || added(twin) !== added(edit)) return true;
    twin.shared = edit;
    return false;
  });
}

const countWords = (words: Word[]) => words.reduce((count, { text }) => count + wordShare(text), 0);

/** Two fixes of one mistake make a new one, so edits merge only if they are far apart and neither is a rewrite. */
function areIndependent(edits: SideEdit[], words: Words): boolean {
  if (edits.some((edit, index) => edit.from <= (edits[index - 1]?.to ?? -1))) return false;
  const own = edits.filter(({ shared }) => !shared);
  if (new Set(own.map(({ side }) => side)).size < 2) return true;
  const lost = { mine: 0, theirs: 0 };
  const added = { mine: new Set<string>(), theirs: new Set<string>() };
  const bare = ({ text }: Word) => /\p{L}{3,}/u.exec(text)?.[0].toLowerCase();
  for (const [index, { side, from, to, start, end }] of own.entries()) {
    const before = own[index - 1];
    if (before && before.side !== side) {
      const wraps = words.base.slice(before.to, from + 1).filter(({ gap }) => gap.includes("\n"));
      if (countWords(words.base.slice(before.to, from)) < WORDS_APART && wraps.length < 2) return false;
    }
    const removed = words.base.slice(from, to);
    lost[side] += countWords(removed);
    const old = new Set(removed.map(bare));
    for (const word of words[side].slice(start, end).map(bare)) {
      if (!word || old.has(word)) continue;
      // The same new word from both is one idea in two places.
      if (added[otherSide(side)].has(word)) return false;
      added[side].add(word);
    }
  }
  return Math.max(lost.mine, lost.theirs) < Math.max(REWRITE_WORDS, countWords(words.base) / 2);
}

/** Takes the words from whoever changed them, and the spacing likewise. */
function write(edits: SideEdit[], words: Words, wrapper: Side): Clean[] {
  const written: { word: Word; gaps: Sides; from: Clean["from"] }[] = [];
  const at = { base: 0, mine: 0, theirs: 0 };
  const here = () => mapSides(at, (index, version) => words[version][index] ?? { gap: " ", text: "" });
  const rewrapped = new Set<Side>();
  const keepUntil = (end: number) => {
    for (; at.base < end; at.base++, at.mine++, at.theirs++) {
      const [gaps, texts] = [mapSides(here(), ({ gap }) => gap), mapSides(here(), ({ text }) => text)];
      for (const side of SIDES) if (gaps[side].includes("\n") !== gaps.base.includes("\n")) rewrapped.add(side);
      written.push({ word: { gap: gaps.base, text: mergeLayout(texts) }, gaps, from: whoChanged(texts) ?? "both" });
    }
  };
  for (const { side, from, to, start, end, shared } of edits) {
    keepUntil(from);
    const around = mapSides(here(), ({ gap }) => gap);
    words[side].slice(start, end).forEach((word, index) => {
      const gaps = index || from === to ? mapSides(around, () => word.gap) : around;
      written.push({ word, gaps, from: shared ? "both" : side });
    });
    if (start === end) written.push({ word: { gap: "", text: "" }, gaps: around, from: shared ? "both" : side });
    at[otherSide(side)] += shared ? end - start : to - from;
    [at.base, at[side]] = [to, end];
  }
  keepUntil(words.base.length);

  let started = false;
  return written.flatMap(({ word, gaps, from }) => {
    let gap =
      !gaps.mine !== !gaps.theirs
        ? !gaps.mine === !gaps.base
          ? gaps.theirs
          : gaps.mine
        : rewrapped.size > 1
          ? gaps[wrapper]
          : mergeLayout(gaps);
    if (gap.includes("\n") && gap !== word.gap && BLOCK_START.test(word.text)) gap = " ";
    if (!started || !word.text) gap = "";
    started ||= !!word.text;
    return [
      clean(gap, from !== "base" || gap === gaps.base ? from : gap === gaps.theirs ? "theirs" : "mine"),
      clean(word.text, from),
    ];
  });
}

/** Merges one sentence or cell that both sides changed. Gives nothing if a person must decide. */
export type WordMerger = (texts: Sides, wrapper?: Side) => Clean[] | undefined;

/** The sentences of one merge share their bounds. */
export function wordMerger(): WordMerger {
  const [budget, steps] = [{ left: bounds.words as number }, { left: bounds.steps }];
  return (texts, wrapper = "theirs") => {
    const { base, mine, theirs } = mapSides(texts, (text) => readWords(text, budget));
    if (!base || !mine || !theirs) return undefined;
    const words = { base, mine, theirs };
    const edits = editsOf(words, steps);
    return areIndependent(edits, words) ? write(edits, words, wrapper) : undefined;
  };
}
