import { withoutComments } from "./comments";
import { findFrontMatter } from "./front-matter";
import { toLineFeeds } from "./line-ends";

/** Only marks that were nested on purpose need more, and each pass reads the whole text. */
const mostPasses = 10;

/** What a reader is meant to see: the text without its front matter and comments. */
export function visibleText(source: string): string {
  let text = toLineFeeds(source.replace(/^\uFEFF/, ""));
  // Taking one out can uncover another: front matter below a licence, or comments after a fence that a comment opened.
  for (let pass = 0; pass < mostPasses; pass++) {
    const frontMatter = findFrontMatter(text);
    const rest = frontMatter ? text.slice(frontMatter.rest) : withoutComments(text);
    if (rest === text) return text;
    text = rest;
  }
  return findFrontMatter(text) ? "" : text.replace(/(<!--|%%).*/s, "");
}
