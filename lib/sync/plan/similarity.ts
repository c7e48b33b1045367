/** Git's measure of a rename too: half of the text is the same. */
const leastShare = 0.5;

/** A phrase that more files than this have says little, and following it would take quadratic time. */
const mostHolders = 50;

const charactersCompared = 100_000;

/** Each word with the one before it. Scripts that leave no spaces count by character. */
function phrasesOf(text: string): Set<string> {
  const words = text.slice(0, charactersCompared).match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\S+/gu);
  return new Set(words?.map((word, index) => `${words[index - 1] ?? ""} ${word}`));
}

export function isSimilar(old: string | undefined, text: string | undefined): boolean {
  if (old === undefined || text === undefined) return false;
  const [before, after] = [phrasesOf(old), phrasesOf(text)];
  return 2 * [...before].filter((phrase) => after.has(phrase)).length >= leastShare * (before.size + after.size);
}

/** Pairs the old texts with the new ones that are most like them, each at most once. */
export function pairSimilar<Old, New>(olds: Map<Old, string>, news: Map<New, string>): Map<Old, New> {
  const holders = new Map<string, { one: New; size: number }[]>();
  for (const [one, text] of news) {
    const phrases = phrasesOf(text);
    const holder = { one, size: phrases.size };
    for (const phrase of phrases) {
      const list = holders.get(phrase);
      if (list) list.push(holder);
      else holders.set(phrase, [holder]);
    }
  }
  const candidates: { old: Old; one: New; share: number }[] = [];
  for (const [old, text] of olds) {
    const phrases = phrasesOf(text);
    const shared = new Map<{ one: New; size: number }, number>();
    for (const phrase of phrases) {
      const list = holders.get(phrase) ?? [];
      if (list.length <= mostHolders) for (const holder of list) shared.set(holder, (shared.get(holder) ?? 0) + 1);
    }
    for (const [{ one, size }, count] of shared) {
      const share = (2 * count) / (phrases.size + size);
      if (share >= leastShare) candidates.push({ old, one, share });
    }
  }
  const [pairs, taken] = [new Map<Old, New>(), new Set<New>()];
  for (const { old, one } of candidates.sort((a, b) => b.share - a.share)) {
    if (pairs.has(old) || taken.has(one)) continue;
    pairs.set(old, one);
    taken.add(one);
  }
  return pairs;
}
