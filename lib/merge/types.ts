export interface Sides<T = string> {
  base: T;
  mine: T;
  theirs: T;
}

export interface Text {
  title: string;
  body: string;
}

/** A clean chunk is `from: "base"` when nobody changed it. A conflict never holds part of a word. */
export type Chunk =
  { kind: "clean"; text: string; from: "base" | "mine" | "theirs" | "both" } | ({ kind: "conflict" } & Sides);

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
