export { diffWords } from "./diff-words";
export { keepBoth } from "./keep-both";
export { mergedText, mergeItem, mergeText } from "./merge";
export type { Chunk, DiffPart, ItemMerge, Sides, Text, TextMerge } from "./types";
