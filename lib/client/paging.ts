import type { Page } from "../contract/page";
import type { CallOptions } from "./requests";

export interface PageOptions extends CallOptions {
  cursor?: string;
  limit?: number;
}

/** Iterate it for every entry, page after page, or call `page()` for one page. */
export interface Listing<Entry, Answer = Page<Entry>> extends AsyncIterable<Entry> {
  page(): Promise<Answer>;
}

export function listing<Entry, Answer extends Page<Entry> = Page<Entry>>(
  { signal, cursor: first, limit }: PageOptions,
  fetchPage: (query: Omit<PageOptions, "signal">, signal?: AbortSignal) => Promise<Answer & Page<Entry>>,
): Listing<Entry, Answer> {
  const pageAt = (cursor: string | undefined) => fetchPage({ cursor, limit }, signal);
  return {
    page: () => pageAt(first),
    async *[Symbol.asyncIterator]() {
      let cursor = first;
      do {
        const page = await pageAt(cursor);
        yield* page.items;
        cursor = page.next ?? undefined;
      } while (cursor !== undefined);
    },
  };
}
