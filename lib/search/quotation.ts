import { breakNear, type Mark, oneLine } from "./snippet";

const longestMatch = 200;

/** How far a quotation may reach beyond the match on each side, shortest first. */
const reaches = [0, 15, 35, 70];

/** With more rivals than this, a quotation is made long instead of being checked. */
const mostRivals = 20;

/** So that source and plain text compare equal. */
const bare = (text: string) => text.replace(/\]\([^()\s]*\)|[\s*_`~[\]]+/g, "").toLowerCase();

/** The surroundings of each use of the match's longest word in `earlier`. Undefined if there are too many. */
function rivalsOf(match: string, earlier: string): string[] | undefined {
  const longest = match.split(/\s+/).reduce((a, b) => (b.length > a.length ? b : a));
  const [word, text, around] = [longest.toLowerCase(), earlier.toLowerCase(), 2 * match.length + 100];
  const rivals: string[] = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + around / 2)) {
    if (rivals.push(text.slice(Math.max(0, at - around), at + 1.5 * around)) > mostRivals) return undefined;
  }
  return rivals.map(bare);
}

/** The reading view looks for whole words first, so a part of a camelCase word would lead elsewhere. */
function wholeWords(text: string, [start, end]: Mark): Mark {
  const before = /[\p{LC}\d]{0,64}$/u.exec(text.slice(Math.max(0, start - 64), start))?.[0] ?? "";
  const after = /^[\p{LC}\d]{0,64}/u.exec(text.slice(end))?.[0] ?? "";
  return [start - before.length, end + after.length];
}

/** The match, with as much of its block as sets it apart from all before it. `earlier` is the source above `text`. */
export function quotationOf(text: string, mark: Mark, earlier: string): string {
  const [start, end] = wholeWords(text, mark);
  const opening = text.lastIndexOf("\n\n", start) + 1;
  const closing = `${text}\n\n`.indexOf("\n\n", start);
  const matchEnd = Math.min(end, closing, breakNear(text, start + longestMatch));
  const rivals = rivalsOf(text.slice(start, matchEnd), earlier + text.slice(0, start));
  let quotation = "";
  for (const reach of reaches) {
    const from = Math.max(opening, Math.min(start, breakNear(text, start - reach)));
    const to = reach ? Math.min(closing, breakNear(text, matchEnd + reach)) : matchEnd;
    quotation = oneLine(text.slice(from, to));
    const wanted = bare(quotation);
    if (rivals?.every((rival) => !rival.includes(wanted))) break;
  }
  return quotation;
}
