import { headingsOf } from "@/lib/markdown/headings";

const longestHeading = 2000;

/** The words of a heading line as they are shown, so that the page knows them for its title. */
const wordsOf = (heading: string) => headingsOf(`# ${heading}`)[0]?.text;

/** Blank lines, comments and empty anchors, which a reader does not see. */
const unseen = /[ \t]*\n| {0,3}(?:<!--.*?-->|%%.*?%%|<a (?:name|id)=[^<>\n]{0,200}><\/a>)/sy;

const topLevel = [
  /^ {0,3}#[ \t\u00a0](.*)/,
  /^ {0,3}(?![>|#]|[-*+] |\d+[.)] |```|~~~)(\S.*)\n {0,3}=+[ \t]*(?:\n|$)/,
  /^ {0,3}<h1\b[^<>]*>(.*?)<\/h1>/is,
];

/** The top-level heading that opens a text. A scan, as parsing megabytes for one line is slow. */
export function openingHeading(markdown: string): string | undefined {
  let start = 0;
  for (unseen.lastIndex = 0; unseen.test(markdown); ) start = unseen.lastIndex;
  const opening = markdown.slice(start, start + longestHeading);
  const heading = topLevel.map((pattern) => pattern.exec(opening)?.[1]).find(Boolean);
  return (heading && wordsOf(heading.replaceAll("\n", " "))) || undefined;
}
