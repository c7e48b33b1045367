import MarkdownIt from "markdown-it";
import { allowedTags } from "@/lib/markdown/syntax/tags";
import type { Passage } from "./passages";

/** Takes what the plain text leaves out, such as a link's address. */
type Hide = (text: string) => void;

const { unescapeAll } = new MarkdownIt("zero").utils;

const breakingTag = /^(?:br|hr|p|div|h\d|[dou]l|li|d[dt]|t[dhr]|table|details|summary|blockquote|pre)$/;

const quoteMarks = /^(?:[ \t]*>)+[ \t]?(?:\[!\w+\][+-]?)?/gm;
const ruleLine = /^(?=[-=*_|: \t]+$).*(?:[-=]|\*\*\*|___).*/gm;
const blockMarks = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t])?|#{1,6}(?:[ \t]+|$)|\[\^[^[\]\s]+\]:)+/gm;
const tableLine = /^[ \t]*\||-[: \t]?\|[: \t]*-/m;

const inlineMarks = new RegExp(
  [
    /(?<!`)(?<ticks>`+)(?!`)(?<code>[\s\S]*?[^`])\k<ticks>(?!`)/,
    /(?<escaped>\\[!-/:-@[-`{-~]|&#?\w{1,32};)|\\(?=\n)|\[\^[^[\]\s]+\]/,
    /!?\[\[(?<wiki>[^[\]\n]+)\]\](?!\()/,
    /!?\[(?<label>(?:[^[\]]|\[[^[\]]*\])*)\](?<target>\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])?/,
    /<(?<address>[a-z][a-z\d+.-]+:[^\s<>]*|[^\s<>@]+@[^\s<>]+)>/,
    /<\/?(?<tag>[a-z][a-z\d]*)(?:\s[^<>]*|\/)?>/,
    /(?<emphasis>\*+|_+|~~)|\|/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

const isLetter = (character = "") => /[\p{L}\p{N}]/u.test(character);
const isSpace = (character = " ") => /\s/.test(character);

/** Says of each run of `*`, `_` or `~`, asked in order, whether it opens or closes emphasis. */
function emphasisIn(text: string) {
  const open: Record<string, number> = {};
  const lastClosers: Record<string, number> = {};
  const closes = (start: number, end: number) =>
    !isSpace(text[start - 1]) && !(text[start] === "_" && isLetter(text[end]));
  for (const { 0: run, index } of text.matchAll(/(?<!\\)(?:\*+|_+|~~)/g)) {
    if (closes(index, index + run.length)) lastClosers[run.charAt(0)] = index;
  }
  return (start: number, end: number) => {
    const mark = text.charAt(start);
    const depth = open[mark] ?? 0;
    const opens = !isSpace(text[end]) && !(mark === "_" && isLetter(text[start - 1]));
    if (depth > 0 && closes(start, end)) open[mark] = Math.max(0, depth - (end - start));
    else if (opens && (lastClosers[mark] ?? 0) > start) open[mark] = depth + (end - start);
    else return false;
    return true;
  };
}

function inlineText(text: string, where: { hasReferences?: boolean; isTable: boolean }, hide: Hide): string {
  let isEmphasis: ReturnType<typeof emphasisIn> | undefined;
  function shown({ 0: whole, index, groups = {} }: RegExpExecArray): string {
    const { code, escaped, wiki, label, target, address, tag, emphasis } = groups;
    if (code !== undefined) return code.replace(/^ (.*) $/s, "$1");
    if (address) return address;
    if (whole === "|") return where.isTable ? "\n\n" : whole;
    if (emphasis) {
      isEmphasis ??= emphasisIn(text);
      return isEmphasis(index, index + whole.length) ? "" : whole;
    }
    if (tag && !allowedTags.has(tag.toLowerCase())) return whole;
    if (label !== undefined && !target?.startsWith("(") && !where.hasReferences) {
      return `${whole.slice(0, whole.indexOf("["))}[${inlineText(label, where, hide)}]${target ?? ""}`;
    }
    const isPicture = whole.startsWith("!");
    hide(label === undefined || isPicture ? whole : (target ?? ""));
    if (escaped) return unescapeAll(escaped);
    if (isPicture) return "";
    if (wiki) return wiki.slice(wiki.indexOf("|") + 1);
    if (label) return inlineText(label, where, hide);
    return tag && breakingTag.test(tag.toLowerCase()) ? "\n\n" : "";
  }
  let [plain, last, reached] = ["", "", 0];
  function append(piece: string) {
    // The pieces of a word such as **un**do stay findable.
    if (isLetter(last.at(-1)) && isLetter(piece[0]))
      hide(`${last.slice(-64).split(/\s/).at(-1)} ${piece.slice(0, 64).split(/\s/)[0]}`);
    plain += piece;
    last = piece || last;
  }
  for (const match of text.matchAll(inlineMarks)) {
    append(text.slice(reached, match.index));
    append(shown(match));
    reached = match.index + match[0].length;
  }
  append(text.slice(reached));
  return plain;
}

/** What a reader sees of a passage, with an empty line between blocks. Much quicker than rendering it, and as near. */
export function plainText(body: string, { kind, start, end, hasReferences }: Passage, hide: Hide = () => {}): string {
  const source = body.slice(start, end).replace(/\r\n?/g, "\n");
  if (kind === "code" || kind === "hidden") return source;
  const where = { hasReferences, isTable: tableLine.test(source) };
  return (kind === "heading" ? source.trimEnd().replace(/[ \t]#+$/, "") : source)
    .replace(quoteMarks, "")
    .replace(ruleLine, "")
    .replace(blockMarks, (marks) => {
      hide(marks);
      return "\n\n";
    })
    .split(/\n[ \t]*\n/)
    .map((block) => inlineText(block, where, hide))
    .join("\n\n");
}
