import { ancestorsOf, folderOf, pathKey } from "@/lib/paths";
import { type Entry, folderEntry } from "./entries";
import type { RememberedFolders } from "./folder-memory";
import { hasEarlier, hasMore, type Listing } from "./listing";

interface RowBase {
  key: string;
  folder: string;
  level: number;
  /** The page of the folder's listing that must be fresh while the row is on screen. */
  page: number;
}

export interface EntryRow extends RowBase {
  entry: Entry;
  expanded?: boolean;
  position: number;
  /** -1 while the folder has more to read. */
  siblings: number;
}

/** Stands for entries that are not there: none, or none yet. */
interface NoteRow extends RowBase {
  entry?: undefined;
  note: "empty" | "loading" | "failed";
}

export type Row = EntryRow | NoteRow;

export interface Sources extends RememberedFolders {
  listings: ReadonlyMap<string, Listing>;
  isOutdated: (entry: Entry) => boolean;
}

const pathsDownTo = (path: string) => [...ancestorsOf(path), path];

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Folders come first, by name, as the server has them. */
function insertFolder(rows: EntryRow[], row: EntryRow) {
  const at = rows.findIndex(({ entry }) => entry.kind !== "folder" || byName(entry.name, row.entry.name) > 0);
  rows.splice(at < 0 ? rows.length : at, 0, row);
}

/** One folder's entries, as far as they are known. */
export function childRows(folder: string, { listings, empty, isOutdated }: Sources, level = 1): EntryRow[] {
  const listing = listings.get(pathKey(folder));
  const rowOf = (entry: Entry, page = 0) => ({ key: entry.key, entry, folder, level, page, position: 0, siblings: 0 });
  const rows: EntryRow[] = [];
  listing?.pages.forEach(({ entries }, page) => {
    for (const entry of entries) if (!isOutdated(entry)) rows.push(rowOf(entry, page));
  });
  if (!listing?.pages.length) return rows;

  const isMissing = ({ key, path }: Entry) =>
    pathKey(folderOf(path)) === pathKey(folder) && !rows.some((row) => row.key === key);
  for (const entry of hasEarlier(listing) ? [] : empty.flatMap(pathsDownTo).map(folderEntry)) {
    if (isMissing(entry)) insertFolder(rows, rowOf(entry));
  }
  const isPartial = hasMore(listing) || hasEarlier(listing);
  rows.forEach((row, index) => {
    row.position = index + 1;
    row.siblings = isPartial ? -1 : rows.length;
  });
  return rows;
}

/** The tree from top to bottom. */
export function treeRows(sources: Sources): Row[] {
  const expanded = new Set(sources.expanded);
  const rows: Row[] = [];
  function visit(folder: string, level: number) {
    const listing = sources.listings.get(pathKey(folder));
    const addNote = (page: number, note: NoteRow["note"] = listing?.error ? "failed" : "loading") =>
      rows.push({ key: `note:${page < 0}:${pathKey(folder)}`, folder, level, page, note });
    if (hasEarlier(listing)) addNote(-1);
    const children = childRows(folder, sources, level);
    for (const row of children) {
      rows.push(row);
      if (row.entry.kind !== "folder") continue;
      row.expanded = expanded.has(pathKey(row.entry.path));
      if (row.expanded) visit(row.entry.path, level + 1);
    }
    if (hasMore(listing)) addNote(listing?.pages.length ?? 0);
    else if (children.length === 0) addNote(0, "empty");
  }
  visit("", 1);
  return rows;
}
