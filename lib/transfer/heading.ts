import { micromark } from "micromark";

const entities: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const longestHeading = 2000;

/** The words of a heading line, without emphasis, links, images or closing hashes. */
function wordsOf(heading: string): string {
  if (!/[*_`[\\&#<]/.test(heading)) return heading.trim();
  return micromark(`# ${heading.replace(/<\/?(?:a|img|br|span|b|i|em|strong|code|sup|sub)\b[^<>]*>/gi, "")}`)
    .replace(/<[^>]*>/g, "")
    .replace(/&(?:lt|gt|quot|amp);/g, (entity) => entities[entity] ?? entity)
    .trim();
}

/** The first heading of any level outside code and comments. A scan, as parsing megabytes for one line is slow. */
export function firstHeading(markdown: string): string | undefined {
  let closer: RegExp | undefined;
  let paragraph: string[] = [];
  let candidates = 20;
  for (const [line] of markdown.matchAll(/^.*$/gm)) {
    if (closer) {
      if (closer.test(line)) closer = undefined;
      continue;
    }
    const fence = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, longestHeading))?.[1];
    if (fence) closer = new RegExp(`^ {0,3}${fence}+\\s*$`);
    else if (/^ {0,3}<!--/.test(line) && !line.includes("-->")) closer = /-->/;

    // Several lines above a rule are more likely a paragraph than a heading.
    const isUnderline = paragraph.length === 1 && /^ {0,3}(?:=+|-+)\s*$/.test(line);
    const heading = isUnderline ? paragraph[0] : /^ {0,3}#{1,6}[ \t\u00a0](.*)/.exec(line)?.[1];
    if (heading) {
      const words = wordsOf(heading.slice(0, longestHeading));
      if (words || --candidates === 0) return words || undefined;
    }
    const isProse = !closer && !heading && /^(?! {4}| {0,3}(?:[><|]|[-*+] |\d+[.)] |[-*_]{3}))\s*\S/.test(line);
    paragraph = isProse ? [...paragraph.slice(-1), line] : [];
  }
  return undefined;
}
