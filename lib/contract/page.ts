export interface Page<Entry> {
  items: Entry[];
  next: string | null;
}

/** Cuts rows that were read with one to spare down to a page; the spare row shows that there is a next one. */
export function toPage<Row, Entry>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => number,
  present: (row: Row) => Entry,
): Page<Entry> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(present), next: last === undefined ? null : String(cursorOf(last)) };
}

/** For a list that is always short. */
export const onlyPage = <Entry>(items: Entry[]): Page<Entry> => ({ items, next: null });
