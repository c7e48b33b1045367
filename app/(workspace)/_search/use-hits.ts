import { useEffect, useState } from "react";
import type { Page, SearchHit } from "@/lib/client";
import { client } from "../_data/client";
import { readRecent } from "../_data/recent";

export type Hit = Pick<SearchHit, "collection" | "id" | "title" | "path"> &
  Partial<SearchHit> & { updated_at?: string };

const recentItems = 8;
const hitsPerPage = 20;
const pauseMilliseconds = 60;

const recent = async (signal: AbortSignal): Promise<Page<Hit>> => ({
  items: await readRecent(recentItems, signal),
  next: null,
});

interface Answer extends Page<Hit> {
  words: string;
  error?: unknown;
}

/** The last answer, which stays until the next one comes. Nothing is cached, so a search shows every save so far. */
export function useHits(words: string) {
  const [answer, setAnswer] = useState<Answer>();
  const [wanted, setWanted] = useState<Answer>();
  const before = wanted?.words === words ? wanted : undefined;

  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    async function ask() {
      const earlier = before?.items ?? [];
      const cursor = before?.next ?? undefined;
      try {
        const page = await (words
          ? client.search(words, { cursor, limit: hitsPerPage, signal }).page()
          : recent(signal));
        if (!signal.aborted) setAnswer({ words, items: [...earlier, ...page.items], next: page.next });
      } catch (error) {
        if (!signal.aborted) setAnswer({ words, items: earlier, next: cursor ?? null, error });
      }
      if (!signal.aborted && !before) setWanted(undefined);
    }
    const timer = setTimeout(ask, words && !before ? pauseMilliseconds : 0);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [words, before]);

  /** Asks for the next page, or again for the one that failed. */
  const loadMore = () => answer?.words === words && (answer.next || answer.error) && setWanted(answer);
  return { answer, isCurrent: answer?.words === words, loadMore };
}
