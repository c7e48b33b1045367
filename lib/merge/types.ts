export interface Sides<T = string> {
  base: T;
  mine: T;
  theirs: T;
}

export interface Text {
  title: string;
  body: string;
}

/** Why the merge asks. `explain` puts it into words. */
export type Reason = "changed" | "added" | "deleted";

/** A question, as plain data. Pass it whole to `keepBoth` and `explain`. It never holds part of a word. */
export interface Conflict extends Sides {
  kind: "conflict";
  reason: Reason;
}

/** A clean chunk is `from: "base"` when nobody changed it. */
export type Chunk = { kind: "clean"; text: string; from: "base" | "mine" | "theirs" | "both" } | Conflict;

/** Joining the clean texts and one choice for each conflict gives the document. */
export interface TextMerge {
  clean: boolean;
  chunks: Chunk[];
}

export interface ItemMerge {
  clean: boolean;
  title: TextMerge;
  body: TextMerge;
}

export interface DiffPart {
  kind: "same" | "added" | "removed";
  text: string;
}
