import type { Element, ElementContent } from "hast";
import type { Env, Token } from "markdown-it";
import type { Range } from "../offsets";
import { emailAddress } from "../syntax/autolinks";
import { commentLine } from "../syntax/blocks";
import { type InlineToken, inlineTokens } from "../syntax/dialect";
import { element, text } from "./nodes";
import type { Notes } from "./notes";
import { addressAt, type Locate, rangeOf } from "./places";
import type { RawHtml } from "./raw-html";

export interface Context {
  env: Env;
  notes: Notes;
  html: RawHtml;
  /** Where each link definition has its address. */
  definitions: Map<unknown, Range | undefined>;
}

/** Emphasis nested deeper than this is left out, and its text kept. */
const deepest = 30;

const plainTextOf = ({ type, content, children }: Token): string =>
  children ? children.map(plainTextOf).join("") : type.endsWith("break") ? " " : content;

/** Obsidian's `name|300` or `name|300x200`. */
function sized(label: string) {
  const [size = "", width, height] = /(?:^|\|)\s*(\d{1,4})(?:x(\d{1,4}))?$/.exec(label) ?? [];
  return { alt: label.slice(0, label.length - size.length), width, height };
}

function wikiLink({ content, type, pos }: InlineToken, locate: Locate): Element {
  const embed = type === "wiki_embed";
  const [, address = "", label = ""] = /^(.*?)(?:\\?\|(.*))?$/s.exec(content) ?? [];
  const [name = "", ...headings] = address.split("#").map((part) => part.trim());
  const start = pos + (embed ? 3 : 2) + content.indexOf(name);
  const range = name ? rangeOf(locate, start, start + name.length) : undefined;
  const link = { syntax: "wiki" as const, target: name, fragment: headings.at(-1) ?? "", embed, range };
  const shown = [name, ...headings].filter(Boolean).join(" › ");
  if (!embed || !name) return element("a", {}, [text(label.trim() || shown)], { link });
  const { alt, ...size } = sized(label);
  return element("img", { alt: alt.trim() || shown, ...size }, [], { link });
}

function withEmailLinks(value: string): ElementContent[] {
  const parts = value.split(emailAddress);
  return parts.map((part, nth) => (nth % 2 ? element("a", { href: `mailto:${part}` }, [text(part)]) : text(part)));
}

/** Appends what a block's `content` says to `parent`. */
export function addInlines(parent: Element, content: string, locate: Locate, context: Context) {
  const { notes, html, definitions } = context;
  const address = ({ meta }: Token, labelEnd: number) => ({
    range: meta?.label ? definitions.get(meta.label) : addressAt(content, labelEnd + 2, locate),
  });
  const open = [parent];
  let openLinks = 0;
  for (const token of inlineTokens(content, context.env)) {
    const { type, nesting, tag } = token;
    const into = open.at(-1) as Element;
    const add = (node: ElementContent) => into.children.push(node);
    if (tag === "a") openLinks += nesting;
    if (nesting < 0) open.pop();
    else if (nesting > 0 && open.length > deepest) open.push(into);
    else if (nesting > 0) {
      const facts = tag === "a" && token.info !== "auto" ? address(token, token.posMax) : undefined;
      const opened = element(tag, Object.fromEntries(token.attrs ?? []), [], facts);
      add(type === "note_open" ? notes.reference(opened) : opened);
      open.push(opened);
    } else if (type === "text" || type === "text_special") {
      const value = token.content.replaceAll(commentLine, "");
      if (openLinks <= 0 && value.includes("@")) withEmailLinks(value).forEach(add);
      else if (value) add(text(value));
    } else if (type === "softbreak") add(text("\n"));
    else if (type === "hardbreak") into.children.push(element("br"), text("\n"));
    else if (type === "code_inline") add(element("code", {}, [text(token.content)]));
    else if (type === "image") {
      const label = plainTextOf(token);
      const properties = {
        ...Object.fromEntries(token.attrs ?? []),
        ...(label.includes("|") ? sized(label) : { alt: label }),
      };
      add(element("img", properties, [], address(token, token.pos + 2 + token.content.length)));
    } else if (type === "html_inline") {
      if (/^<\/?a[\s>]/i.test(token.content)) openLinks += token.content[1] === "/" ? -1 : 1;
      add(html.inline(token.content, (offset) => locate(token.pos + offset)));
    } else if (type === "note_reference") add(notes.reference(token.content));
    else if (type === "block_id")
      add(element("span", { className: ["block-id"], id: token.content }, [text(token.content)]));
    else if (type.startsWith("wiki_")) add(wikiLink(token, locate));
    else add(formula(token.content, type === "math_display"));
  }
}

export const formula = (source: string, isDisplay: boolean): Element =>
  element("span", { className: isDisplay ? ["math", "math-display"] : ["math"] }, [text(source)], {
    draw: isDisplay ? "display-formula" : "formula",
  });
