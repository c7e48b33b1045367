import type { Conflict, Reason, Side } from "./types";

interface Explanation {
  /** One sentence: why this is a question. */
  summary: string;
  /** What each side did here, to follow a name: "deleted this". Empty where its text speaks for itself. */
  mine: string;
  theirs: string;
}

/** The summary, what the side named in `by` did, and what the other did. With no `by`, both did the first. */
const WORDS: Record<Reason, [summary: string, first: string, second?: string]> = {
  changed: ["Both versions changed this, in different ways.", ""],
  neighbours: ["The two versions changed neighbouring lines of code, which may depend on each other.", ""],
  deleted: ["One version deleted text that the other changed or added to.", "deleted this", "changed this"],
  replaced: ["One version replaced text that the other changed or added to.", "replaced this", "changed this"],
  "moved-and-deleted": ["One version moved text that the other deleted.", "moved this here", "deleted this"],
  "moved-twice": ["Both versions moved the same text, to different places.", ""],
  reordered: ["The two versions put this in different orders.", ""],
  regrouped: [
    "One version added to text that the other moved or regrouped, so it is not clear where the addition belongs.",
    "moved the text around this",
    "added to this",
  ],
  added: ["Both versions added text at the same spot, where the order matters.", "added this"],
  "added-alike": ["Both versions added something, and the two look like wordings of one thing.", ""],
  "added-twice": ["Both versions added the same thing, in different places.", ""],
  copies: ["Each version removed a different copy of repeated text, which would leave none.", "removed one copy"],
  columns: [
    "One version changed this table's columns, and the other's changes may not fit them.",
    "changed the columns",
    "",
  ],
  ambiguous: ["Parts of this look alike, so it is not clear which of them a change belongs to.", ""],
  unsafe: ["Putting both versions' changes together here could lose, repeat or misplace text.", ""],
  several: ["The two versions disagree about several things in this passage.", ""],
  "too-large": ["This text is too large to merge piece by piece.", ""],
};

export function explain(conflict: Conflict): Explanation {
  const [summary, first, second = first] = WORDS[conflict.reason];
  const did = (side: Side) => {
    const didFirst = !conflict.by || conflict.by === side;
    const deleted = conflict.reason === (didFirst ? "deleted" : "moved-and-deleted");
    if (deleted && conflict[side].trim()) return "deleted part of this";
    return didFirst ? first : second;
  };
  return { summary, mine: did("mine"), theirs: did("theirs") };
}
