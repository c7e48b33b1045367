import { lineEndOf, splitTail } from "./line-ends";
import { HEADING, LINK_DEFINITION, LIST_MARKER, MARGIN } from "./markdown";
import { endsSentence } from "./sentence-ends";
import type { Conflict, Sides } from "./types";

const WHITESPACE = " \t\r\n";

/** What to put between two texts that bring no spacing of their own. */
function separator(first: string, second: string, lineEnd: string): string {
  const blankLine = lineEnd + lineEnd;
  const starts = [first.slice(first.lastIndexOf(lineEnd) + 1).trimStart(), second].map((line) =>
    line.replace(MARGIN, ""),
  );
  if (starts.every((line) => LIST_MARKER.test(line) || line.startsWith("|"))) return lineEnd;
  if (starts.some((line) => HEADING.test(line) || /^(?:```|~~~|\|)/.test(line))) return blankLine;
  if (first.trim().includes(blankLine) || second.includes(blankLine) || second.startsWith(">")) return blankLine;
  if (LIST_MARKER.test(starts[1] ?? "") || LINK_DEFINITION.test(second)) return lineEnd;
  if (endsSentence(first)) return /[。！？][」』）”]?$/.test(first.slice(-2)) ? "" : " ";
  // Two phrases without a full stop would run into each other.
  return first.trim().includes(" ") ? blankLine : " ";
}

/** Mine and then theirs, each whole, with the space, line end or blank line between them that a writer would put. */
export function keepBoth({ base, mine, theirs }: Sides | Conflict, field: "title" | "body"): string {
  if (!mine.trim()) return theirs.trim() ? theirs : theirs || mine;
  if (!theirs.trim() || mine === theirs) return mine;
  if (field === "title") return `${mine.trimEnd()} ${theirs.trimStart()}`;

  const [first, tail] = splitTail(mine, WHITESPACE);
  // At the end of a document, each side brings the line ends that go before it.
  if (/^[\r\n]/.test(theirs)) return (/[\r\n]/.test(tail) ? first : mine) + theirs;
  if (/[\r\n]/.test(tail)) return /^ \S/.test(theirs) && /^ \S/.test(mine) ? mine + theirs.slice(1) : mine + theirs;
  if (theirs.startsWith(" ") && !LIST_MARKER.test(theirs.trimStart())) return first + theirs;
  const between = separator(first, theirs, lineEndOf(mine, theirs, base));
  return (tail && !/[\r\n]/.test(between) ? mine : first + between) + theirs;
}
