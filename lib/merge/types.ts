export interface Sides<T = string> {
  base: T;
  mine: T;
  theirs: T;
}

export type Version = keyof Sides;
export type Side = "mine" | "theirs";

export interface Text {
  title: string;
  body: string;
}

/** Why the merge asks. `explain` puts it into words. */
export type Reason =
  | "changed"
  | "neighbours"
  | "deleted"
  | "replaced"
  | "moved-and-deleted"
  | "moved-twice"
  | "reordered"
  | "regrouped"
  | "added"
  | "added-alike"
  | "added-twice"
  | "copies"
  | "columns"
  | "ambiguous"
  | "unsafe"
  | "several"
  | "too-large";

export interface Question {
  reason: Reason;
  /** Where the sides did different kinds of thing, the one that did what the reason names first. */
  by?: Side;
}

/** A question, as plain data. Pass it whole to `keepBoth` and `explain`. It never holds part of a word. */
export interface Conflict extends Sides, Question {
  kind: "conflict";
  /** The text that keeps both sides' work, where the merge knows the structure. */
  both?: string;
}

/** It is `from: "base"` when nobody changed it. An empty one is the trace of a deletion. */
export interface Clean {
  kind: "clean";
  text: string;
  from: Version | "both";
}

export type Chunk = Clean | Conflict;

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
