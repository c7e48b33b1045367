import type { HistoryEntry } from "@/lib/client";
import { allOf, creditFor, writersOf } from "@/lib/history/authors";
import { firstVersionOf } from "@/lib/history/entries";

const verbs: Record<HistoryEntry["action"], string> = {
  created: "Created",
  edited: "Edited",
  merged: "Merged",
  trashed: "Moved to the trash",
  restored: "Restored",
  recovered: "Recovered from a backup",
};

function deedOf({ action, restored_from, undid, moved, sitting }: HistoryEntry): string {
  if (sitting) return "Typed live";
  if (undid) return `Undid version ${undid}`;
  if (restored_from) return `Restored from ${restored_from === "trash" ? "the trash" : `version ${restored_from}`}`;
  if (moved)
    return ["Moved", moved.from && `from ${moved.from}`, moved.to && `to ${moved.to}`].filter(Boolean).join(" ");
  return verbs[action];
}

export function whoDid(entry: HistoryEntry) {
  const credit = creditFor(entry);
  if (credit) return credit;
  const writers = writersOf(entry);
  return writers.length > 0 ? `${deedOf(entry)}${entry.undid ? "," : ""} by ${allOf(writers)}` : deedOf(entry);
}

/** "Version 4", or for a whole sitting "Versions 4–31". */
export const nameOf = (entry: HistoryEntry) =>
  entry.group ? `Versions ${firstVersionOf(entry)}–${entry.version}` : `Version ${entry.version}`;
