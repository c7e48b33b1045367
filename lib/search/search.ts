import type { Db } from "@/db/dialect";
import { findMatches, listEntries, type MatchedText, readMatches } from "@/db/search/matches";
import type { PageQuery } from "@/lib/contract/fields";
import { limits } from "@/lib/contract/limits";
import { type Page, toPage } from "@/lib/contract/page";
import type { SearchHit } from "@/lib/contract/search";
import { allWords, finishedWords, parseQuery, type Query, ranksOf } from "./query";
import { findPassage, marksIn, snippetAt } from "./snippet";

/** A cursor is `seq * rankSlots + rank`. */
const rankSlots = 8;

/** How much of each body is read at first. */
const openingCharacters = 8000;

/** How much one page reads beyond the openings. Once it is spent, a hit shows its opening. */
const readingBytes = 3 * limits.bodyBytes;

const fewEntries = 5000;

/**
 * Two ranks need the prefix, which may stand for thousands of words. Where the other words leave few entries, the
 * first rank is unlikely to fill the page, so the prefix is looked up once for both.
 */
async function listIfFew(db: Db, query: Query) {
  const candidates = await listEntries(db, { all: finishedWords(query) }, fewEntries + 1);
  if (candidates.length > fewEntries) return undefined;
  return candidates.length > 0 ? listEntries(db, allWords(query), Number.MAX_SAFE_INTEGER) : [];
}

async function rankMatches(db: Db, userId: string | null, query: Query, { cursor, limit }: PageQuery) {
  const firstRank = (cursor ?? 0) % rankSlots;
  const found: { seq: number; rank: number }[] = [];
  let fewWithAllWords: ReturnType<typeof listIfFew> | undefined;
  for (const [rank, { match, rest }] of ranksOf(query).entries()) {
    if (rank < firstRank || found.length > limit) continue;
    const before = cursor && rank === firstRank ? Math.floor(cursor / rankSlots) : Number.MAX_SAFE_INTEGER;
    if (rest) fewWithAllWords ??= listIfFew(db, query);
    const among = rest && (await fewWithAllWords);
    const seqs = await findMatches(db, userId, rest && among ? rest : match, {
      before,
      among,
      limit: limit + 1 - found.length,
    });
    found.push(...seqs.map((seq) => ({ seq, rank })));
  }
  return toPage(
    found,
    limit,
    ({ seq, rank }) => seq * rankSlots + rank,
    ({ seq }) => seq,
  );
}

async function describe(db: Db, userId: string | null, query: Query, texts: MatchedText[]): Promise<SearchHit[]> {
  const hits: SearchHit[] = [];
  let bytesLeft = readingBytes;
  for (let { seq, collection, id, title, path, body, bytes } of texts) {
    let at = findPassage(body, query);
    if (at === undefined && body.length >= openingCharacters && bytes <= bytesLeft) {
      bytesLeft -= bytes;
      body = (await readMatches(db, userId, [seq], limits.bodyBytes))[0]?.body ?? body;
      at = findPassage(body, query);
    }
    const snippet = snippetAt(body, at);
    hits.push({
      collection,
      id,
      title,
      path,
      snippet,
      title_marks: marksIn(title, query),
      snippet_marks: marksIn(snippet, query),
    });
  }
  return hits;
}

/** One page of what this person may read, best first, from the index as it stands. */
export async function search(db: Db, userId: string | null, typed: string, page: PageQuery): Promise<Page<SearchHit>> {
  const query = parseQuery(typed);
  const { items: seqs, next } = await rankMatches(db, userId, query, page);
  const texts = seqs.length > 0 ? await readMatches(db, userId, seqs, openingCharacters) : [];
  texts.sort((a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq));
  return { items: await describe(db, userId, query, texts), next };
}
