const longestQuery = 500;
const letter = String.raw`\p{L}\p{N}\p{M}`;

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`);

/** From the closest reading to the loosest. A search's hit may differ from the page in spaces and punctuation. */
function patternsFor(query: string): string[] {
  const words = query.match(new RegExp(`[${letter}]+`, "gu")) ?? [];
  const exact = query.split(/\s+/).map(escaped).join(String.raw`\s+`);
  const longest = words.reduce((a, b) => (b.length > a.length ? b : a), "");
  return [`(?<![${letter}])${exact}(?![${letter}])`, exact, words.join(`[^${letter}]{0,20}`), longest];
}

/** Where `query` is in `text`, whatever its case. */
export function findPassage(text: string, query: string): [from: number, to: number] | undefined {
  const wanted = query.slice(0, longestQuery).trim();
  if (wanted === "") return undefined;
  for (const pattern of patternsFor(wanted).filter(Boolean)) {
    const match = new RegExp(pattern, "iu").exec(text);
    if (match) return [match.index, match.index + match[0].length];
  }
  return undefined;
}
