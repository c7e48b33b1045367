import type { HistoryEntry } from "@/lib/client";

export const firstVersionOf = ({ group, sitting, version }: HistoryEntry) => (group && sitting) || version;

/** Whether it is a sitting with other writes between its versions. */
export const isInterrupted = (entry: HistoryEntry) =>
  !!entry.group && entry.version - firstVersionOf(entry) >= entry.group.versions;

/** The entry of a grouped history that holds a version. */
export const entryWith = (entries: HistoryEntry[], version: number) =>
  entries.findLast((entry) => firstVersionOf(entry) <= version && version <= entry.version);

/** A sitting is the same entry as it grows. */
export const keyOf = (entry: HistoryEntry) => (entry.group ? `sitting ${entry.sitting}` : `version ${entry.version}`);
