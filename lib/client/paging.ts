import type { Page } from "../contract/page";
import type { Call, CallOptions, Transport } from "./transport";

export interface PageOptions extends CallOptions {
  cursor?: string;
  limit?: number;
}

/** Iterate it for every entry, page after page, or call `page()` for one page. */
export interface Listing<Entry> extends AsyncIterable<Entry> {
  page(): Promise<Page<Entry>>;
}

export function listing<Entry>(
  transport: Transport,
  path: string,
  { signal, cursor: first, limit }: PageOptions,
  query?: Call["query"],
): Listing<Entry> {
  const pageAt = (cursor: string | undefined) =>
    transport.json<Page<Entry>>({ path, query: { ...query, cursor, limit }, signal }, "items");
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
