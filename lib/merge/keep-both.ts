import type { Sides } from "./types";

export function keepBoth({ mine, theirs }: Sides, field: "title" | "body"): string {
  if (!mine || !theirs) return mine + theirs;
  if (field === "title") return `${mine} ${theirs}`;
  return mine.endsWith("\n") ? mine + theirs : `${mine}\n${theirs}`;
}
