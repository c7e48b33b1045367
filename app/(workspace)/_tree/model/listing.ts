import type { ItemRef } from "@/lib/client";
import type { Entry } from "./entries";

export interface ListingPage {
  entries: Entry[];
  previous: string | null;
  next: string | null;
  /** The store's round in which it was asked for. */
  round: number;
}

/** The part of one folder that has been read. It has no gaps, but in a long folder it may start anywhere. */
export interface Listing {
  pages: ListingPage[];
  index?: ItemRef | null;
  error?: unknown;
}

export const hasMore = (listing: Listing | undefined) => listing?.pages.at(-1)?.next !== null;

export const hasEarlier = (listing: Listing | undefined) => !!listing?.pages[0]?.previous;

export const findIn = (listing: Listing | undefined, test: (entry: Entry) => boolean) =>
  listing?.pages.find(({ entries }) => entries.some(test))?.entries.find(test);

export type PageRequest = { cursor?: string; around?: string };

/** How to read `pages[at]`, the page before the first (-1) or the one after the last. Undefined if there is none. */
export function requestFor(pages: ListingPage[], at: number): PageRequest | undefined {
  const [first] = pages;
  if (at !== 0) {
    const cursor = at < 0 ? first?.previous : pages[at - 1]?.next;
    return cursor ? { cursor } : undefined;
  }
  const middle = first?.previous && first.entries[first.entries.length >> 1];
  return middle ? { around: pathAround(middle) } : {};
}

/** The server finds a folder by a path inside it. */
export const pathAround = ({ kind, path }: Pick<Entry, "kind" | "path">) => (kind === "folder" ? `${path}/-` : path);

/**
 * Puts a fresh page in the place of `pages[at]`. It may end sooner or later than the old one did, so the old entries
 * carry on after its last one. If that one is new, there is no telling where they belong, and they are read again.
 */
export function withPage(pages: ListingPage[], at: number, fresh: ListingPage): ListingPage[] {
  if (at < 0) {
    return fresh.entries.length > 0 ? [fresh, ...pages] : pages.map((page) => ({ ...page, previous: null }));
  }
  const before = pages[at - 1];
  // An empty page has no row to bring it into view, so it would never be read again.
  if (before && fresh.entries.length === 0) return [...pages.slice(0, at - 1), { ...before, next: null }];
  const head = [...pages.slice(0, at), fresh];
  const last = fresh.entries.at(-1);
  if (!last || fresh.next === null) return head;
  const isLast = ({ key, path }: Entry) => key === last.key && path === last.path;
  const place = pages.findIndex(({ entries }, index) => index >= at && entries.some(isLast));
  const joint = pages[place];
  if (!joint) return head;
  const entries = joint.entries.slice(joint.entries.findIndex(isLast) + 1);
  return [...head, ...(entries.length > 0 ? [{ ...joint, entries }] : []), ...pages.slice(place + 1)];
}
