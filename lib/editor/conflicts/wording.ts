import type { Overlap } from "./review";

/** What a person wrote for an overlap. The white space that parts it from its neighbours is out of their reach. */
export interface Wording {
  lead: string;
  text: string;
  trail: string;
}

const leadOf = (text: string) => text.slice(0, text.length - text.trimStart().length);
const trailOf = (text: string) => text.slice(text.trimEnd().length);

/** Splits `whole`, which stands in the overlap's place. A line's indentation is part of its text. */
export function wordingFrom({ neighbours }: Overlap, whole: string): Wording {
  const space = leadOf(whole);
  const startsLine = /(^|\n)$/.test(neighbours.before) || space.includes("\n");
  const lead = startsLine ? space.slice(0, space.lastIndexOf("\n") + 1) : space;
  const text = whole.slice(lead.length).trimEnd();
  return { lead, text, trail: whole.slice(lead.length + text.length) };
}

/** How far white space sets two texts apart: not at all, as words, as lines or as paragraphs. */
const distance = (space: string) => (space ? Math.min(3, space.split("\n").length) : 0);

/** The least white space that keeps an overlap's neighbours as far apart as they were. */
function gapWithout({ neighbours }: Overlap, { lead, trail }: Wording): string {
  if (!neighbours.before || !neighbours.after) return "";
  const [before, after] = [trailOf(neighbours.before), leadOf(neighbours.after)];
  const needed = Math.max(distance(before + lead), distance(trail + after));
  const gaps = ["", lead, trail].sort((a, b) => a.length - b.length);
  return gaps.find((gap) => distance(before + gap + after) >= needed) ?? "";
}

export const writtenText = (overlap: Overlap, wording: Wording) =>
  wording.text ? wording.lead + wording.text + wording.trail : gapWithout(overlap, wording);
