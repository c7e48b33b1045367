import type { Range } from "../markdown/offsets";

/** How far typing against a passage can make the comparison of words miss its ends. */
const SLACK = 40;

const splitsPair = (text: string, at: number) => (text.codePointAt(at - 1) ?? 0) > 0xffff;

export const wholeCharacters = (text: string, [from, to]: Range): Range => [
  splitsPair(text, from) ? from - 1 : from,
  splitsPair(text, to) ? to + 1 : to,
];

/** The passage word for word, if it stands over the place that was found. */
function exactlyAt(text: string, passage: string, [from, to]: Range): Range | undefined {
  if (text.startsWith(passage, from)) return [from, from + passage.length];
  const start = Math.max(0, from - Math.min(SLACK, passage.length - 1));
  const at = text.slice(start, Math.min(to - 1, from + SLACK) + passage.length).indexOf(passage);
  return at < 0 ? undefined : [start + at, start + at + passage.length];
}

/** Settles the ends of a passage that was found at `found`, and gives back the white space that it had there. */
export function withEdges(text: string, passage: string, found: Range): Range {
  const words = passage.trim();
  const [from, to] = exactlyAt(text, words, found) ?? found;
  const [lead, trail] = [passage.slice(0, -passage.trimStart().length), passage.slice(passage.trimEnd().length)];
  return [
    text.endsWith(lead, from) && /\S/.test(text[from] ?? "") ? from - lead.length : from,
    text.startsWith(trail, to) && /\S/.test(text[to - 1] ?? "") ? to + trail.length : to,
  ];
}
