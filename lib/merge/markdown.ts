/**
 * `prose` and `item` begin a paragraph or a list item, and `wrapped` carries one on. An `entry` is syntax that stands
 * apart from its neighbours, unlike a line of `code`: a link definition, a fence, a field of the front matter.
 */
export type LineKind = "blank" | "code" | "entry" | "heading" | "row" | "item" | "prose" | "wrapped";

/** Indentation and quotation marks. */
export const MARGIN = /^[ \t>]*/;
export const LIST_MARKER = /^(?:[-*+]|\d{1,9}[.)])(?=\s)/;
export const HEADING = /^#{1,6}(?=\s)/;

const FENCE = /^(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)(?!`)|~{3,}|\$\$(?=\s*$))/;
const FRONT_MATTER = /^\uFEFF?(---|\+\+\+)\s*$/;
const RULE = /^[-*_=][-*_= ]*\n/;
export const TABLE_DIVIDER = /^(?=[^|]*\|)(?=[^-]*-)[-|: \t>]+\n/;
export const LINK_DEFINITION = /^\[[^\]^][^\]]*\]:/;
const FIELD = /^[\w-]+ ?[:=] \S/;
/** Lines of HTML and template directives. */
const SYNTAX = /^(?:\{[{%]|:::|<[^\n]*>\n)/;
const RAW_HTML = /^<(pre|script|style|textarea)[\s>]/i;
const HARD_BREAK = /(?: {2}|\\)\n$/;

const quoteDepth = (margin: string) => (margin.includes(">") ? margin.split(">").length - 1 : 0);

export function frontMatterLength(lines: string[]): number {
  const mark = FRONT_MATTER.exec(lines[0] ?? "")?.[1];
  if (!mark || !lines[1]?.trim()) return 0;
  return lines.findIndex((line, index) => index > 0 && line.trimEnd() === mark) + 1;
}

/** The link or footnote, or in front matter the field, that a line defines. */
export function definedName(line: string, inFrontMatter: boolean): string | undefined {
  const label = /^ {0,3}(\[[^\]]{1,999}\]):/.exec(line)?.[1]?.toLowerCase();
  return label ?? (inFrontMatter ? /^[\w-]{1,999}(?= ?[:=]\s)/.exec(line)?.[0] : undefined);
}

export function isFlowing(kind: LineKind | undefined): kind is "prose" | "item" | "wrapped" {
  return kind === "prose" || kind === "item" || kind === "wrapped";
}

/** Says what each line is, in one pass. A line taken for code by mistake only makes the merge more careful. */
export function classifyLines(lines: string[]): LineKind[] {
  const bodyStart = frontMatterLength(lines);
  let fence: string | undefined;
  let closingTag: string | undefined;
  let previous: LineKind = "blank";
  let previousDepth = 0;
  /** The column at which the text of the open list item starts. */
  let listIndent = 0;

  const classify = (line: string, index: number): LineKind => {
    const margin = MARGIN.exec(line)?.[0] ?? "";
    const text = line.slice(margin.length);
    if (fence) {
      if (text.startsWith(fence) && /^[`~$]+\s*$/.test(text)) fence = undefined;
      return fence ? "code" : "entry";
    }
    if (index < bodyStart) return FIELD.test(line) ? "entry" : "code";
    const rawTag = closingTag ? undefined : RAW_HTML.exec(text)?.[1];
    if (rawTag) closingTag = `</${rawTag}>`;
    if (closingTag) {
      if (text.includes(closingTag)) closingTag = undefined;
      return "code";
    }
    if (text === "\n") return "blank";
    fence = FENCE.exec(text)?.[1];
    if (fence || LINK_DEFINITION.test(text)) return "entry";

    const depth = quoteDepth(margin);
    const carriesOn = isFlowing(previous) && depth <= previousDepth;
    const indent = margin.slice(margin.lastIndexOf(">") + 1).replaceAll("\t", "    ").length;
    if (!carriesOn) previousDepth = depth;
    if (!carriesOn && indent >= listIndent + 4) return "code";
    if (RULE.test(text) || SYNTAX.test(text)) return "code";
    const marker = LIST_MARKER.exec(text)?.[0];
    if (marker) {
      listIndent = indent + marker.length + 1;
      return "item";
    }
    if (!carriesOn) listIndent = Math.min(listIndent, indent);
    const next = lines[index + 1] ?? "";
    if (HEADING.test(text) || (!carriesOn && /^(?:={2,}|-{2,}) *\n/.test(next))) return "heading";
    if (text.startsWith("|") || (text.includes("|") && (previous === "row" || TABLE_DIVIDER.test(next)))) return "row";
    return carriesOn && !HARD_BREAK.test(lines[index - 1]?.slice(-3) ?? "") ? "wrapped" : "prose";
  };
  return lines.map((line, index) => {
    previous = classify(line, index);
    return previous;
  });
}
