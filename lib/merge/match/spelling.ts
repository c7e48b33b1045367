const WORD = /[\p{L}\p{M}\p{N}@_]+/gu;
const ARTICLE = /^(?:an?|the)$/;
/** With more new words than this, a text is not a correction. */
const MOST_SLIPS = 3;

/** Whether two words differ by a slip of the hand. One letter is enough to tell names, numbers and short words apart. */
function isSlip(a: string, b: string): boolean {
  if (ARTICLE.test(a) && ARTICLE.test(b)) return true;
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [was, is] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  if (!start || !/^\p{L}\p{Ll}+$/u.test(a + b.slice(1))) return false;
  if (was.length === 2 && is === `${was[1]}${was[0]}`) return true;
  return a === a.toLowerCase() && was.length < 2 && is.length < 2 && shorter > (was && is ? 5 : 3);
}

/** The text `now` with its corrected words spelt as in `old`, so that a typo fix does not count as a change. */
export function speltAs(old: string, now: string): string {
  const [before, after] = [new Set(old.match(WORD)), new Set(now.match(WORD))];
  const lost = [...before].filter((word) => !after.has(word));
  if (!lost.length || lost.length > MOST_SLIPS) return now;
  return now.replace(WORD, (word) => {
    const typo = lost.find((each) => isSlip(each, word));
    return !typo ? word : before.has(word) ? `${word} ${typo}` : typo;
  });
}
