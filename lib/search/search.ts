import type { Db } from "@/db/dialect";
import type { Page } from "@/lib/contract/page";
import type { SearchHit, SearchQuery } from "@/lib/contract/search";
import { pacer } from "@/lib/workers/pace";
import { hitsFor } from "./hits";
import { parseQuery } from "./query";
import { type Ranked, ranked } from "./ranking";

/** One page of what this person may read, best first, from the index as it stands. */
export async function search(
  db: Db,
  userId: string | null,
  { q, cursor, limit }: SearchQuery,
): Promise<Page<SearchHit>> {
  const asked = { db, userId, query: parseQuery(q), pace: pacer() };
  const items: Ranked[] = [];
  for await (const item of ranked(asked, cursor)) {
    if (items.length === limit) return { items: await hitsFor(asked, items), next: items.at(-1)?.cursor ?? null };
    items.push(item);
  }
  return { items: await hitsFor(asked, items), next: null };
}
