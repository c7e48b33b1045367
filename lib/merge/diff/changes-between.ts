import { diffWords } from "./diff-words";

/** The few words to replace in `before` to get `after`, so that a cursor elsewhere keeps its place. */
export function changesBetween(before: string, after: string) {
  const changes: { from: number; to: number; insert: string }[] = [];
  let at = 0;
  for (const { kind, text } of diffWords(before, after)) {
    const from = at;
    if (kind !== "added") at += text.length;
    if (kind === "same") continue;
    const insert = kind === "added" ? text : "";
    const last = changes.at(-1);
    if (last?.to === from) Object.assign(last, { to: at, insert: last.insert + insert });
    else changes.push({ from, to: at, insert });
  }
  return changes;
}
