import { readBodies } from "@/db/search/matches";
import { limits } from "@/lib/contract/limits";
import type { SearchHit } from "@/lib/contract/search";
import {
  continued,
  type Located,
  likeliestSection,
  matchFromSection,
  matchInSection,
  mostSectionsAfter,
  searchSections,
  textOf,
} from "./locate";
import { fits, type Query, type Word } from "./query";
import { quotationOf } from "./quotation";
import type { Ranked, Search } from "./ranking";
import type { Evidence } from "./score";
import { isVisible } from "./sketch";
import { marksIn, snippetAt } from "./snippet";

/** How much of each body is read in any case. */
const openingCharacters = 16_000;

/** How much one page reads beyond the openings. Once it is spent, a hit is described from its opening. */
const furtherCharacters = 3 * limits.bodyBytes;

const isInLabels = (word: Word, { labels }: Evidence) => labels.words.some((other) => fits(word, other));

/** A word that the body must hold somewhere, although the sketch does not say where. */
function unplacedWord(query: Query, item: Evidence, found: Located | undefined) {
  const isPlaced = ({ spellings: [spelling] }: Word) =>
    query.tokens.some((token) => token.word === spelling && item.occurrences.of(token).length > 0);
  const missing = query.words.filter((word) => !found?.words.has(word) && !(found && isPlaced(word)));
  return missing.sort((a, b) => b.weight - a.weight)[0];
}

function hitOf(query: Query, { candidate, evidence }: Ranked, body: string, found: Located | undefined): SearchHit {
  const { collection, id, title, path } = candidate;
  const { sections } = evidence.sketch;
  const first = sections.findIndex(isVisible);
  const opening = sections[first];
  const shown = found ?? (opening && continued(body, sections, first, textOf(body, opening), 0));
  const more = { before: (found?.section ?? first) > first, after: shown?.next !== sections.length - 1 };
  const snippet = shown ? snippetAt(shown.text, found?.mark[0] ?? 0, more) : "";
  // Whoever typed the title wants the page, and not a stray word of it.
  const isAside =
    query.words.every((word) => isInLabels(word, evidence)) &&
    (found?.words.size !== query.words.length || query.wholes.some((typed) => evidence.labels.wholes.includes(typed)));
  return {
    collection,
    id,
    title,
    path,
    snippet,
    passage:
      found && !isAside ? quotationOf(found.text, found.mark, body.slice(0, sections[found.section]?.start)) : null,
    title_marks: marksIn(title, query),
    path_marks: marksIn(path.replace(/\.md$/i, ""), query),
    snippet_marks: marksIn(snippet, query),
  };
}

/** Reads no more of each body than leads up to its match. */
export async function hitsFor({ db, userId, query, pace }: Search, items: Ranked[]): Promise<SearchHit[]> {
  const seqs = items.map(({ candidate }) => candidate.seq);
  const openings = await readBodies(db, userId, seqs, openingCharacters);
  let charactersLeft = furtherCharacters;
  const hits: SearchHit[] = [];
  for (const item of items) {
    const { candidate, evidence } = item;
    let body = openings.get(candidate.seq);
    if (body === undefined) continue;
    const { sections } = evidence.sketch;
    const visible = (upTo: number) => sections[Math.min(upTo, sections.length - 2)]?.end ?? 0;
    const readTo = async (known: string, end: number) => {
      if (end <= known.length || end > charactersLeft) return known;
      charactersLeft -= end;
      return (await readBodies(db, userId, [candidate.seq], end)).get(candidate.seq) ?? known;
    };
    const section = likeliestSection(query, evidence);
    if (section !== undefined) body = await readTo(body, visible(section + mostSectionsAfter));
    let found = section === undefined ? undefined : matchInSection(query, body, sections, section);
    if (found && found.worth < Infinity && evidence.phrases.length > 0) {
      const longer = matchFromSection(query, body, sections, found.section);
      if (longer?.worth === Infinity) found = longer;
    }

    const word = unplacedWord(query, evidence, found);
    if (word) {
      const clue = word.spellings[0] as string;
      let other = await searchSections(query, body, sections, clue, pace);
      if (!other?.words.has(word) && !isInLabels(word, evidence) && body.length < visible(Infinity)) {
        body = await readTo(body, visible(Infinity));
        other = await searchSections(query, body, sections, clue, pace);
      }
      if (other && (!found || other.worth > found.worth)) found = other;
    }
    hits.push(hitOf(query, item, body, found));
    await pace();
  }
  return hits;
}
