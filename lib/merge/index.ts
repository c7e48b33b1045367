export { diffWords } from "./diff-words";
export { type Explanation, explain } from "./explain";
export { keepBoth } from "./keep-both";
export { mergedText, mergeItem, mergeText } from "./merge";
export type { Chunk, Conflict, DiffPart, ItemMerge, Sides, Text, TextMerge } from "./types";
