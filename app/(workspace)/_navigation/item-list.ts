import type { ItemSummary, Page } from "@/lib/client";

/**
 * Puts a fresh first page on a list that may be many pages long. Whatever changed has moved to the front, so the
 * rest still holds if the page reaches an entry that is as it was.
 */
export function withFirstPage(list: Page<ItemSummary> | undefined, page: Page<ItemSummary>): Page<ItemSummary> {
  const last = page.items.at(-1);
  const joint = list?.items.findIndex(({ id, version }) => id === last?.id && version === last.version) ?? -1;
  if (!list || joint < 0 || page.next === null) return page;
  const moved = new Set(page.items.map(({ id }) => id));
  return { items: [...page.items, ...list.items.slice(joint + 1).filter(({ id }) => !moved.has(id))], next: list.next };
}

export function withNextPage(list: Page<ItemSummary>, page: Page<ItemSummary>): Page<ItemSummary> {
  const listed = new Set(list.items.map(({ id }) => id));
  return { items: [...list.items, ...page.items.filter(({ id }) => !listed.has(id))], next: page.next };
}
