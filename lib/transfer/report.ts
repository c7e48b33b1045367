import { ConflictError } from "@/lib/client";
import type { Collection, ItemRef } from "@/lib/contract/collections";
import type { ImportRequest } from "@/lib/contract/imports";
import type { Item, ItemSummary } from "@/lib/contract/items";
import type { Text } from "@/lib/merge";
import type { OverlapLocation } from "./locate-overlaps";
import type { NameSample } from "./zip/names";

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

/** What a file is in the workspace. A page has all three, and any other file only `storedAt`. */
interface Shown {
  item?: ItemRef;
  title?: string;
  storedAt?: string;
}

export const shownAs = (collection: Collection, { id, title, path }: Pick<ItemSummary, "id" | "title" | "path">) => ({
  item: { collection, id },
  title,
  storedAt: path,
});

export type ImportResult = Shown &
  (
    | { kind: "created" | "updated" | "unchanged"; note?: string }
    | { kind: "skipped" | "failed"; reason: string; overlap?: ImportOverlap; unreadName?: NameSample }
  );

export const failed = (reason: string) => ({ kind: "failed", reason }) as const;

/** A link or picture that leads nowhere, as the page spells it. */
export interface Missing {
  target: string;
  isPicture: boolean;
}

/** `path` is the one that the person knows the file by. */
export type FileResult = ImportResult & { path: string; missing?: Missing[] };

export interface Report {
  /** Every file that was found, in the order of import. */
  files: FileResult[];
  /** Why the import ended early, if it did. The files that it did not reach count as failed. */
  stopped?: string;
  /** Why the links were not all checked, if they were not. */
  unchecked?: string;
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

/** Such as "3 links and 1 picture are missing, on 2 pages." */
export function missingSummaryOf({ files }: Report): string | undefined {
  const pages = files.filter((file) => file.missing);
  const missing = pages.flatMap((file) => file.missing ?? []);
  if (missing.length === 0) return undefined;
  const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const pictures = missing.filter(({ isPicture }) => isPicture).length;
  const links = missing.length - pictures;
  const parts = [links > 0 && counted(links, "link"), pictures > 0 && counted(pictures, "picture")].filter(Boolean);
  return `${parts.join(" and ")} ${missing.length === 1 ? "is" : "are"} missing, on ${counted(pages.length, "page")}.`;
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

/** Set for a zip that waits for someone to name the encoding of its names. */
export const unreadNameOf = (file: FileResult) => ("unreadName" in file ? file.unreadName : undefined);

export const overlapOf = (file: FileResult) => ("overlap" in file ? file.overlap : undefined);

export const isSuccess = ({ files, stopped }: Report) =>
  !stopped && files.some(({ kind }) => kind !== "skipped") && files.every(({ kind }) => kind !== "failed");
