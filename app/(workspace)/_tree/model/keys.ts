import { pathKey } from "@/lib/paths";
import { type Entry, keyAt, labelOf } from "./entries";
import type { EntryRow, Row } from "./rows";

const isEntry = (row: Row): row is EntryRow => !!row.entry;

/** The row that an arrow, Home, End or a page key leads to from `rows[at]`, as in the ARIA tree pattern. */
export function rowAfterKey(key: string, rows: Row[], at: number, pageSize: number): EntryRow | undefined {
  const from = (index: number, step: 1 | -1) => {
    for (let next = Math.max(0, Math.min(index, rows.length - 1)); rows[next]; next += step) {
      if (rows[next]?.entry) return rows[next] as EntryRow;
    }
    return step > 0 ? rows.findLast(isEntry) : rows.find(isEntry);
  };
  const { folder, level } = rows[at] as Row;
  if (key === "ArrowLeft") {
    const parent = keyAt("folder", folder);
    return rows.find((row): row is EntryRow => row.key === parent);
  }
  if (key === "ArrowRight")
    return rows.slice(at + 1, at + 2).find((row): row is EntryRow => isEntry(row) && row.level > level);
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: pageSize,
    PageUp: -pageSize,
    End: rows.length,
    Home: -rows.length,
  };
  const step = steps[key];
  return step ? from(at + step, step > 0 ? 1 : -1) : undefined;
}

export function startsWith(typed: string) {
  const start = pathKey(typed);
  return (entry: Entry) => pathKey(labelOf(entry)).startsWith(start);
}

/** The next row whose label starts with what was typed. One letter, also when repeated, steps through its rows. */
export function rowStartingWith(typed: string, rows: Row[], at: number): EntryRow | undefined {
  const letters = [...typed];
  const isOneLetter = letters.every((letter) => letter === letters[0]);
  const matches = startsWith(isOneLetter ? (letters[0] ?? "") : typed);
  for (let step = isOneLetter ? 1 : 0; step <= rows.length; step++) {
    const row = rows[(at + step) % rows.length];
    if (row?.entry && matches(row.entry)) return row;
  }
  return undefined;
}
