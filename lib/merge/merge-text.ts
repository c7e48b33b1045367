import { toLineFeeds } from "../markdown/line-ends";
import { bounds } from "./budget";
import { diffLines, sharedEnds, splitLines } from "./diff/lines";
import { lineEndOf } from "./line-ends";
import { mergeBodies } from "./merge-bodies";
import { clean, mapSides, mergeWhole, otherSide } from "./sides";
import type { Chunk, Clean, ItemMerge, Reason, Sides, Text, TextMerge } from "./types";

/** Joins neighbours of one origin. An empty chunk stays only as the trace of a deletion. */
function toMerge(chunks: Chunk[]): TextMerge {
  const joined: Chunk[] = [];
  for (const chunk of chunks) {
    const last = joined.at(-1);
    if (chunk.kind === "clean" && last?.kind === "clean" && last.from === chunk.from) last.text += chunk.text;
    else if (chunk.kind === "conflict" || chunk.text || chunk.from !== "base") joined.push({ ...chunk });
  }
  return { clean: joined.every((chunk) => chunk.kind === "clean"), chunks: joined };
}

/** `text` exactly as it is, with the lines that differ from the base credited to `origin`. */
function takeWhole(text: string, base: string, origin: Clean["from"]): TextMerge {
  if (text === base) return toMerge([clean(text, "base")]);
  const [before, after] = [splitLines(base), splitLines(text)];
  if (!before || !after) return toMerge([clean(text, origin)]);
  const chunks: Chunk[] = [];
  let reached = 0;
  for (const { start, end } of diffLines(before, after, { left: bounds.steps }, toLineFeeds)) {
    chunks.push(clean(after.slice(reached, start).join(""), "base"), clean(after.slice(start, end).join(""), origin));
    reached = end;
  }
  return toMerge([...chunks, clean(after.slice(reached).join(""), "base")]);
}

/** One conflict, from the first line that differs to the last. */
function askAboutAll(texts: Sides, reason: Reason): Chunk[] {
  const { base, mine, theirs } = texts;
  const [head, tail] = sharedEnds([base, mine, theirs], "\n");
  const middle = mergeWhole(mapSides(texts, (text) => text.slice(head, text.length - tail)));
  const asked = middle.kind === "conflict" ? { ...middle, reason } : middle;
  return [clean(base.slice(0, head), "base"), asked, clean(base.slice(base.length - tail), "base")];
}

function swapSides(chunk: Chunk): Chunk {
  if (chunk.kind === "conflict")
    return { ...chunk, mine: chunk.theirs, theirs: chunk.mine, ...(chunk.by && { by: otherSide(chunk.by) }) };
  return chunk.from === "base" || chunk.from === "both" ? chunk : clean(chunk.text, otherSide(chunk.from));
}

function withLineEnds(chunk: Chunk, lineEnd: string): Chunk {
  const convert = (text: string) => (lineEnd === "\n" ? text : text.split("\n").join(lineEnd));
  if (chunk.kind === "clean") return clean(convert(chunk.text), chunk.from);
  return { ...chunk, ...mapSides(chunk, convert), ...(chunk.both && { both: convert(chunk.both) }) };
}

function mergeChanged(texts: Sides): Chunk[] {
  // Some editors add a byte order mark and some drop it. Neither is an edit to the first line.
  const marks = mapSides(texts, (text) => (text.startsWith("\uFEFF") ? "\uFEFF" : ""));
  const bodies = mapSides(texts, (text, version) => text.slice(marks[version].length));
  // Ties are broken by the texts, not by whose they are, so that both people are asked the same.
  const swap = bodies.mine > bodies.theirs;
  const merged = swap
    ? mergeBodies({ base: bodies.base, mine: bodies.theirs, theirs: bodies.mine }, "mine")
    : mergeBodies(bodies, "theirs");
  return [
    mergeWhole(marks),
    ...(typeof merged === "string" ? askAboutAll(bodies, merged) : swap ? merged.map(swapSides) : merged),
  ];
}

/** Merges two edits of one Markdown text. Where both changed it, the result has the line ends of `theirs`. */
export function mergeText(sides: Sides): TextMerge {
  const { base, mine, theirs } = sides;
  if (mine === base) return takeWhole(theirs, base, "theirs");
  if (theirs === base) return takeWhole(mine, base, "mine");
  const texts = mapSides(sides, toLineFeeds);
  if (texts.mine === texts.base) return takeWhole(theirs, base, "theirs");
  if (texts.theirs === texts.base) return takeWhole(mine, base, "mine");
  if (texts.mine === texts.theirs) return takeWhole(theirs, base, "both");
  const { clean, chunks } = toMerge(mergeChanged(texts));
  const lineEnd = lineEndOf(theirs, base, mine);
  return { clean, chunks: chunks.map((chunk) => withLineEnds(chunk, lineEnd)) };
}

/** A title is too short to merge inside: two different changes to it are one conflict. */
export function mergeItem(sides: Sides<Text>): ItemMerge {
  const title = toMerge([mergeWhole(mapSides(sides, (text) => text.title))]);
  const body = mergeText(mapSides(sides, (text) => text.body));
  return { clean: title.clean && body.clean, title, body };
}
