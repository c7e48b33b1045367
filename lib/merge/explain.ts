import type { Conflict, Reason } from "./types";

export interface Explanation {
  /** One sentence: why this is a question. */
  summary: string;
  /** What each side did here, to follow a name: "deleted this". Empty where its text speaks for itself. */
  mine: string;
  theirs: string;
}

const SUMMARIES: Record<Reason, string> = {
  changed: "Both versions changed this, in different ways.",
  added: "Both versions added text, and it may not all belong.",
  deleted: "One version deleted this, and the other did not.",
};

export function explain({ reason, base, mine, theirs }: Conflict): Explanation {
  const did = (text: string) => {
    if (!base.trim()) return text.trim() ? "added this" : "added nothing here";
    return text.trim() ? "" : "deleted this";
  };
  return { summary: SUMMARIES[reason], mine: did(mine), theirs: did(theirs) };
}
