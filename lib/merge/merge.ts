import { bounds } from "./budget";
import { coalesce, completeBlocks, endWith, withLineEnds } from "./chunks";
import { lineEndOf, splitTail, toLineFeeds } from "./line-ends";
import { diffLines, sharedEnds, splitLines, toLines } from "./lines";
import { renumberLists } from "./list-numbers";
import { mergeLines } from "./merge-lines";
import { numbering } from "./sequence";
import { clean, mapSides, mergeWhole, type Origin, swapChunk, swapped } from "./sides";
import type { Chunk, Conflict, ItemMerge, Sides, Text, TextMerge } from "./types";

function toMerge(chunks: Chunk[]): TextMerge {
  return { clean: chunks.every((chunk) => chunk.kind === "clean"), chunks: coalesce(chunks) };
}

/** `text` exactly as it is, with the lines that differ from the base credited to `origin`. */
function takeWhole(text: string, base: string, origin: Origin): Chunk[] {
  if (text === base) return [clean(text, "base")];
  const [before, after] = [splitLines(base), splitLines(text)];
  if (!before || !after) return [clean(text, origin)];
  const idOf = numbering();
  const read = (lines: string[]) =>
    toLines(
      lines,
      lines.map((line) => idOf(toLineFeeds(line))),
    );
  const chunks: Chunk[] = [];
  let reached = 0;
  for (const { start, end } of diffLines(read(before), read(after), { left: bounds.steps })) {
    chunks.push(clean(after.slice(reached, start).join(""), "base"), clean(after.slice(start, end).join(""), origin));
    reached = end;
  }
  return [...chunks, clean(after.slice(reached).join(""), "base")];
}

/** One conflict, from the first line that differs to the last. */
function mergeCoarsely(texts: Sides): Chunk[] {
  const { base, mine, theirs } = texts;
  const [head, tail] = sharedEnds([base, mine, theirs], "\n");
  const middle = mergeWhole(mapSides(texts, (text) => text.slice(head, text.length - tail)));
  return [clean(base.slice(0, head), "base"), middle, clean(base.slice(base.length - tail), "base")];
}

function mergeBodies(texts: Sides): Chunk[] {
  // With a blank line after it, the last paragraph is like any other. The real ending is merged apart.
  const parts = mapSides(texts, (text) => splitTail(text));
  const { base, mine, theirs } = mapSides(parts, ([body]) => splitLines(body && `${body}\n\n`));
  if (!base || !mine || !theirs) return mergeCoarsely(texts);
  const endings = mapSides(parts, ([, tail]) => tail);
  const ending = mergeWhole(endings);
  const merged = coalesce(mergeLines({ base, mine, theirs }));
  if (merged.filter((chunk) => chunk.kind === "conflict").length > bounds.conflicts) return mergeCoarsely(texts);
  const chunks = completeBlocks(renumberLists(merged, texts));
  return endWith(chunks, ending.kind === "clean" ? ending : clean(endings.theirs, "theirs"));
}

/** Some editors add a byte order mark and some drop it. Neither is an edit to the first line. */
function mergeChanged(texts: Sides): Chunk[] {
  const marks = mapSides(texts, (text) => (text.startsWith("\uFEFF") ? "\uFEFF" : ""));
  return [mergeWhole(marks), ...mergeBodies(mapSides(texts, (text, version) => text.slice(marks[version].length)))];
}

/** Merges two edits of one Markdown text. Where both changed it, the result has the line ends of `theirs`. */
export function mergeText(sides: Sides): TextMerge {
  const { base, mine, theirs } = sides;
  if (mine === base) return toMerge(takeWhole(theirs, base, "theirs"));
  if (theirs === base) return toMerge(takeWhole(mine, base, "mine"));
  const texts = mapSides(sides, toLineFeeds);
  if (texts.mine === texts.base) return toMerge(takeWhole(theirs, base, "theirs"));
  if (texts.theirs === texts.base) return toMerge(takeWhole(mine, base, "mine"));
  if (texts.mine === texts.theirs) return toMerge(takeWhole(theirs, base, "both"));
  // Ties are broken by the texts, not by whose they are, so that both people get the same result.
  const chunks = texts.mine < texts.theirs ? mergeChanged(texts) : mergeChanged(swapped(texts)).map(swapChunk);
  return toMerge(withLineEnds(coalesce(chunks), lineEndOf(theirs, base, mine)));
}

/** A title is too short to merge inside: two different changes to it are one conflict. */
export function mergeItem(sides: Sides<Text>): ItemMerge {
  const title = toMerge([mergeWhole(mapSides(sides, (text) => text.title))]);
  const body = mergeText(mapSides(sides, (text) => text.body));
  return { clean: title.clean && body.clean, title, body };
}

/** `resolve` is given each conflict and its index among the conflicts. */
export function mergedText(merge: TextMerge, resolve?: (conflict: Conflict, index: number) => string): string {
  let index = 0;
  return merge.chunks
    .map((chunk) => {
      if (chunk.kind === "clean") return chunk.text;
      if (!resolve) throw new Error("The merge has a conflict, and nothing to resolve it with.");
      return resolve(chunk, index++);
    })
    .join("");
}
