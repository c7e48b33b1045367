/** A change's text before and after, with the unchanged text on either side of it. */
export interface Rewrite {
  lead: string;
  old: string;
  now: string;
  trail: string;
}

const sentenceEnd = /\n|[.!?]\s|[。！？]/;

/** The letters in the phrases of about ten words: more than two changes share by chance, whatever else they hold. */
const telling = 120;

/** Each three words in a row, so that an edited sentence is still known. Marks and list numbers change with the place. */
function phrasesIn(sentence: string): string[] {
  const words = sentence.replace(/^\s*(```|~~~).*|^\s*\d+(\)|$)/, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from({ length: Math.max(1, words.length - 2) }, (_, at) => words.slice(at, at + 3).join(""));
}

function phrasesOf({ lead, old, now, trail }: Rewrite) {
  const [start, end] = [lead.split(sentenceEnd).at(-1), trail.split(sentenceEnd, 1)[0]];
  const read = (text: string) => new Set(`${start}${text}${end}`.split(sentenceEnd).flatMap(phrasesIn));
  const [before, after] = [read(old), read(now)];
  const only = (these: Set<string>, those: Set<string>) => [...these].filter((each) => each && !those.has(each));
  const [gone, come] = [only(before, after), only(after, before)];
  return { gone, come, goneLength: gone.join("").length, comeLength: come.join("").length };
}

/** For each rewrite, the first of those that it is tied to by phrases that leave one and arrive in another. */
export function firstsOfMoves(rewrites: Rewrite[]): number[] {
  const sides = rewrites.map(phrasesOf);
  const firsts = rewrites.map((_, index) => index);
  function firstOf(index: number) {
    let at = index;
    while (firsts[at] !== at) at = firsts[at] = firsts[firsts[at] as number] as number;
    return at;
  }
  // A phrase that moves several times is paired in order.
  const arrivals = new Map<string, number[]>();
  for (const [index, { come }] of [...sides.entries()].reverse()) {
    for (const phrase of come) (arrivals.get(phrase) ?? arrivals.set(phrase, []).get(phrase))?.push(index);
  }
  for (const [from, { gone, goneLength }] of sides.entries()) {
    const shared = new Map<number, number>();
    for (const phrase of gone) {
      const to = arrivals.get(phrase)?.pop();
      if (to !== undefined) shared.set(to, (shared.get(to) ?? 0) + phrase.length);
    }
    for (const [to, length] of shared) {
      if (length < Math.min(telling, goneLength / 3, (sides[to]?.comeLength ?? 0) / 3)) continue;
      const ends = [firstOf(from), firstOf(to)];
      firsts[Math.max(...ends)] = Math.min(...ends);
    }
  }
  return firsts.map((_, index) => firstOf(index));
}
