import { ConflictError } from "@/lib/client";
import type { ItemRef } from "@/lib/contract/collections";
import type { ImportRequest } from "@/lib/contract/imports";
import type { Item } from "@/lib/contract/items";
import type { Text } from "@/lib/merge";
import type { OverlapLocation } from "./locate-overlaps";

/** A file whose edits overlap with newer ones, and all that is needed to settle them. */
export interface ImportOverlap {
  request: ImportRequest & Text;
  base: Text;
  current: Item;
  locations: OverlapLocation[];
}

/** What a person needs in order to settle a refused import. Undefined for any other error. */
export function overlapIn(
  error: unknown,
  request: ImportOverlap["request"],
): Omit<ImportOverlap, "locations"> | undefined {
  if (!(error instanceof ConflictError) || error.deleted || !error.base) return undefined;
  return { request, base: error.base, current: error.current };
}

export type ImportResult =
  | { kind: "created" | "updated" | "unchanged"; item: ItemRef; note?: string }
  | { kind: "skipped" | "failed"; reason: string; item?: ItemRef; overlap?: ImportOverlap };

export type FileResult = ImportResult & { path: string };

export interface Report {
  /** Every file that was found, in the order of import. */
  files: FileResult[];
  /** Why the import ended early, if it did. The files that it did not reach count as failed. */
  stopped?: string;
}

const labels = {
  created: "created",
  updated: "updated",
  unchanged: "unchanged",
  skipped: "skipped",
  failed: "not imported",
} satisfies Record<ImportResult["kind"], string>;

/** Such as "12 created, 1 skipped." */
export function summaryOf({ files }: Report): string {
  const parts = Object.entries(labels).flatMap(([kind, label]) => {
    const count = files.filter((file) => file.kind === kind).length;
    return count > 0 ? `${count.toLocaleString("en")} ${label}` : [];
  });
  return parts.length > 0 ? `${parts.join(", ")}.` : "No files were found.";
}

function groupedBy(files: FileResult[], textOf: (file: FileResult) => string | undefined) {
  const groups = new Map<string, FileResult[]>();
  for (const file of files) {
    const text = textOf(file);
    if (text === undefined) continue;
    if (!groups.has(text)) groups.set(text, []);
    groups.get(text)?.push(file);
  }
  return [...groups];
}

export const byReason = ({ files }: Report, kind: "skipped" | "failed") =>
  groupedBy(files, (file) => (file.kind === kind ? file.reason : undefined));

export const byNote = ({ files }: Report) => groupedBy(files, (file) => ("note" in file ? file.note : undefined));

export const overlapOf = (file: FileResult) => ("overlap" in file ? file.overlap : undefined);

export const isSuccess = ({ files, stopped }: Report) =>
  !stopped && files.some(({ kind }) => kind !== "skipped") && files.every(({ kind }) => kind !== "failed");
