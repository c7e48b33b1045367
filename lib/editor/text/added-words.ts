import { toLineFeeds } from "@/lib/markdown/line-ends";
import { changesBetween, type Text } from "@/lib/merge";

/** The start of what `after` has and `before` lacks, to quote in a notice. */
export function addedWords(before: Text, after: Text): string {
  const added = changesBetween(toLineFeeds(before.body), toLineFeeds(after.body)).map(({ insert }) => insert);
  return [after.title === before.title ? "" : after.title, ...added].join(" ").trim().slice(0, 300);
}
