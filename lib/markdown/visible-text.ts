import { commentCuts } from "./comments";
import { findFrontMatter } from "./front-matter";
import { type Cut, cut, type Excerpt } from "./offsets";
import { commentLine } from "./syntax/blocks";
import { TooMuchWork } from "./syntax/work";

/** Only marks that were nested on purpose need more, and each pass reads the whole text. */
const mostPasses = 10;

function* lineEndCuts(source: string): Generator<Cut> {
  for (const { 0: found, index } of source.matchAll(/^\uFEFF|\r\n?|\0/g)) {
    if (found === "\0") yield [index, index + 1, "\uFFFD"];
    else yield [index, index + 1, found === "\r" ? "\n" : ""];
  }
}

/** The source with line feeds only, and without its front matter and comments. */
export function visibleExcerpt(source: string): Excerpt {
  let excerpt = cut({ text: source, sourceOffset: (offset) => offset }, lineEndCuts(source));
  try {
    // Taking one out can uncover another: front matter below a licence, or comments after a fence that a comment opened.
    for (let pass = 0; pass < mostPasses; pass++) {
      const frontMatter = findFrontMatter(excerpt.text);
      const cuts: Cut[] = frontMatter ? [[0, frontMatter.rest]] : commentCuts(excerpt.text);
      if (cuts.length === 0) return excerpt;
      excerpt = cut(excerpt, cuts);
    }
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
  }
  const doubtful = findFrontMatter(excerpt.text) ? 0 : excerpt.text.search(/<!--|%%/);
  return doubtful < 0 ? excerpt : cut(excerpt, [[doubtful, excerpt.text.length]]);
}

/** What a reader is meant to see: the text without its front matter and comments. */
export const visibleText = (source: string) => visibleExcerpt(source).text.replaceAll(commentLine, "");
