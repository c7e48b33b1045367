import type { Pace } from "@/lib/workers/pace";
import { fold, skeletonOf } from "./fold";
import type { Token } from "./occurrences";
import type { Passage } from "./passages";
import { plainText } from "./plain-text";
import type { Query } from "./query";
import type { Evidence } from "./score";
import { isVisible, type Section, sectionAt } from "./sketch";
import { type BestMatch, bestMatchIn } from "./snippet";

const mostTokens = 16;

/** The visible section that the sketch points to: one with a phrase, or else with the most words, closest together. */
export function likeliestSection({ tokens, quoted }: Query, { sketch, occurrences, phrases }: Evidence) {
  const isShown = (index: number) => isVisible(sketch.sections[index] as Section);
  const found = [
    ...phrases.filter(({ isExact }) => isExact),
    ...phrases,
    ...quoted.flatMap((q) => occurrences.phrases(q)),
  ];
  const withPhrase = found.map(({ at }) => sectionAt(sketch, at)).find(isShown);
  if (withPhrase !== undefined) return withPhrase;

  const worths = new Map<number, number>();
  for (const [index, token] of tokens.slice(0, mostTokens).entries()) {
    const ofToken = new Map<number, number>();
    for (const place of occurrences.of(token)) {
      const section = sectionAt(sketch, place);
      const follows = index > 0 && (tokens[index - 1] as Token).codes.includes((sketch.words[place - 1] ?? 0) >> 2);
      const worth = token.weight * (sketch.sections[section]?.kind === "heading" ? 1.1 : 1) + (follows ? 0.3 : 0);
      if (isShown(section)) ofToken.set(section, Math.max(worth, ofToken.get(section) ?? 0));
    }
    for (const [section, worth] of ofToken) worths.set(section, worth + (worths.get(section) ?? 0));
  }
  return [...worths].sort(([a, worthOfA], [b, worthOfB]) => worthOfB - worthOfA || a - b)[0]?.[0];
}

export interface Located extends BestMatch {
  section: number;
  /** The plain text that `mark` is in: the section's, and more if that is short. */
  text: string;
  /** The section after those. */
  next: number;
}

/** Enough after a match to fill a snippet. */
const wantedAfter = 200;
export const mostSectionsAfter = 4;

export const textOf = (body: string, section: Section) => plainText(body, section as Passage);

/** Adds to `text` until it has enough after `at`. */
export function continued(body: string, sections: Section[], section: number, text: string, at: number) {
  let next = section + 1;
  for (; text.length - at < wantedAfter && next <= section + mostSectionsAfter; next++) {
    const following = sections[next];
    if (!following || !isVisible(following) || following.end > body.length) break;
    const isMidLine = following.start === sections[next - 1]?.end && !/[\r\n]/.test(body.charAt(following.start - 1));
    text += (isMidLine ? "" : "\n\n") + textOf(body, following);
  }
  return { text, next };
}

export function matchInSection(query: Query, body: string, sections: Section[], section: number): Located | undefined {
  const text = textOf(body, sections[section] as Section);
  const match = bestMatchIn(text, query);
  return match && { ...match, section, ...continued(body, sections, section, text, match.mark[0]) };
}

/** For a phrase that starts in a section and ends after it. */
export function matchFromSection(
  query: Query,
  body: string,
  sections: Section[],
  section: number,
): Located | undefined {
  const own = textOf(body, sections[section] as Section);
  const { text, next } = continued(body, sections, section, own, own.length);
  const match = bestMatchIn(text, query);
  return match && { ...match, section, text, next };
}

const mostSectionsTried = 4;

/** The sections that hold the letters of a word. Folding is slow, so those that have it as typed come first. */
async function* sectionsWith(clue: string, body: string, sections: Section[], pace: Pace) {
  const asTyped = (source: string) => source.toLowerCase().includes(clue);
  const folded = (source: string) => !asTyped(source) && skeletonOf(fold(source)).includes(skeletonOf(clue));
  for (const holds of [asTyped, folded]) {
    for (const [index, section] of sections.entries()) {
      if (!isVisible(section) || section.end > body.length) continue;
      const isFound = holds(body.slice(section.start, section.end));
      if (isFound) yield index;
      if (isFound || index % 16 === 15) await pace();
    }
  }
}

/** For what a sketch does not hold: an unfinished word, a part of one, or a name such as c++. */
export async function searchSections(query: Query, body: string, sections: Section[], clue: string, pace: Pace) {
  let best: Located | undefined;
  let triesLeft = mostSectionsTried;
  for await (const index of sectionsWith(clue, body, sections, pace)) {
    const found = matchInSection(query, body, sections, index);
    if (found && (!best || found.worth > best.worth)) best = found;
    const hasClue = found && [...found.words].some(({ spellings }) => spellings.includes(clue));
    if (best?.words.size === query.words.length || (hasClue && --triesLeft === 0)) break;
  }
  return best;
}
