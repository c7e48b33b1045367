export { keepBoth, mergedText } from "./answers";
export { changesBetween } from "./diff/changes-between";
export { diffWords } from "./diff/diff-words";
export { explain } from "./explain";
export { mergeItem, mergeText } from "./merge-text";
export type { Chunk, Conflict, DiffPart, ItemMerge, Sides, Text, TextMerge } from "./types";
