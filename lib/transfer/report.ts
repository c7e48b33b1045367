import type { ItemRef } from "@/lib/contract/collections";

export type Outcome =
  | { kind: "created" | "updated" | "unchanged"; item: ItemRef }
  | { kind: "skipped" | "failed"; reason: string; item?: ItemRef };

export type FileOutcome = Outcome & { path: string };

export interface Report {
  /** Every file that was found, in the order of import. */
  files: FileOutcome[];
  /** Why the import ended early, if it did. The files that it did not reach count as failed. */
  stopped?: string;
}

const labels = {
  created: "created",
  updated: "updated",
  unchanged: "unchanged",
  skipped: "skipped",
  failed: "not imported",
} satisfies Record<Outcome["kind"], string>;

/** Such as "12 created, 1 skipped." */
export function summaryOf({ files }: Report): string {
  const parts = Object.entries(labels).flatMap(([kind, label]) => {
    const count = files.filter((file) => file.kind === kind).length;
    return count > 0 ? `${count.toLocaleString("en")} ${label}` : [];
  });
  return parts.length > 0 ? `${parts.join(", ")}.` : "No files were found.";
}

export function byReason({ files }: Report, kind: "skipped" | "failed"): [reason: string, files: FileOutcome[]][] {
  const groups = new Map<string, FileOutcome[]>();
  for (const file of files) {
    if (file.kind !== kind) continue;
    if (!groups.has(file.reason)) groups.set(file.reason, []);
    groups.get(file.reason)?.push(file);
  }
  return [...groups];
}

export const isSuccess = ({ files, stopped }: Report) =>
  !stopped && files.some(({ kind }) => kind !== "skipped") && files.every(({ kind }) => kind !== "failed");
