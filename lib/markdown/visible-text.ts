import { withoutComments } from "./comments";
import { findFrontMatter } from "./front-matter";

/** What a reader is meant to see: the text without its front matter and comments. */
export function visibleText(source: string): string {
  let text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // Taking one out can uncover another: front matter below a licence, or comments after a fence that a comment opened.
  for (let before = ""; text !== before; ) {
    before = text;
    const frontMatter = findFrontMatter(text);
    text = frontMatter ? text.slice(frontMatter.rest) : withoutComments(text);
  }
  return text;
}
