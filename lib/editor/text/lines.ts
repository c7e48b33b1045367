/** A line of one text, to be found again in another that may have had edits. */
export interface Line {
  index: number;
  text: string;
}

/** The nearest line that reads the same, or else the one in the same place. */
export function indexOfLine(lines: string[], { index, text }: Line): number {
  const [before, after] = [lines.lastIndexOf(text, index), lines.indexOf(text, index)];
  if (before < 0) return after < 0 ? Math.min(index, lines.length - 1) : after;
  return after >= 0 && after - index < index - before ? after : before;
}
