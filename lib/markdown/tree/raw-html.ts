import type { Element, ElementContent } from "hast";
import { commentLine } from "../syntax/blocks";
import { allowedTags, selfEndingTags, voidTags } from "../syntax/tags";
import { TooMuchWork } from "../syntax/work";
import { eachElement, element, isElement, text, textOf } from "./nodes";
import { type Locate, rangeOf } from "./places";
import { sanitizeHtml } from "./sanitize";

const tagOrBracket = /<(\/?)([a-z][a-z\d]*)((?:[\s/][^'"<>]*(?:(?:"[^"]*"|'[^']*')[^'"<>]*){0,50})?)>|</gi;
const attribute = /([^\s"'/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?/dg;
const mostAttributes = 50;
const mostElements = 200_000;

const escaped = (value: string) => value.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

interface Piece {
  html: string;
  /** How many more elements it opens than it closes. */
  opens: number;
}

/**
 * Raw HTML may open in one block and close in another, so such blocks are written out, and read again as one. Each tag
 * is written with a key, by which the parser's own elements get back what the sanitiser would deny to an author.
 */
export class RawHtml {
  private readonly pieces = new Map<Element, Piece>();
  private readonly originals: Partial<Element>[] = [];
  private closedTags: Set<string> | undefined;

  constructor(private readonly source: string) {}

  /** A bare tag that nothing closes, as in `Option<S>` or `<table>.<column>`, was not meant as one. */
  inline(tag: string, locate: Locate): ElementContent {
    const name = /^<(\w+)>$/.exec(tag)?.[1];
    this.closedTags ??= new Set(Array.from(this.source.matchAll(/<\/(\w+)/g), ([, closed]) => `${closed}`));
    const needsNoEnd = name && (selfEndingTags.has(name) || /^(?:w?br|hr)$/i.test(name));
    const isTag = allowedTags.has(/^<\/?([\w-]*)/.exec(tag)?.[1]?.toLowerCase() ?? "");
    return isTag && (!name || needsNoEnd || this.closedTags.has(name)) ? this.block(tag, locate) : text(tag);
  }

  /** Each allowed tag is spelled anew, so that the HTML parser sees no other, and reads each one as it is read here. */
  block(written: string, locate: Locate): Element {
    let opens = 0;
    const respell = (whole: string, slash: string, tag = "", attributes: string, offset: number) => {
      const name = tag.toLowerCase();
      if (!allowedTags.has(name)) return whole.replaceAll("<", "&lt;");
      if (!voidTags.has(name) && !selfEndingTags.has(name)) opens += slash ? -1 : 1;
      if (slash) return `</${name}>`;
      const facts: Element["facts"] = { isRaw: true, start: locate(offset) };
      let spelled = "";
      for (const match of [...attributes.matchAll(attribute)].slice(0, mostAttributes)) {
        const group = [2, 3, 4].find((nth) => match[nth] !== undefined) ?? -1;
        const [key, value, span] = [`${match[1]}`.toLowerCase(), match[group] ?? "", match.indices?.[group]];
        if (/^[a-z-]+$/.test(key)) spelled += ` ${key}="${value.replaceAll('"', "&quot;")}"`;
        if (!span || key !== (name === "a" ? "href" : name === "img" ? "src" : "srcset")) continue;
        const start = offset + 1 + name.length + span[0];
        facts.range ??= rangeOf(locate, start, start + (key === "srcset" ? value.search(/\s|$/) : value.length));
      }
      return `<${name} ${this.keyOf({ facts })}${spelled}>`;
    };
    const html = written.replace(tagOrBracket, respell).replaceAll(commentLine, "");
    const placeholder = element("div");
    this.pieces.set(placeholder, { html, opens });
    return placeholder;
  }

  /** It comes first in its tag, and HTML ignores a second attribute of the same name. */
  private keyOf(original: Partial<Element>) {
    if (this.originals.length >= mostElements) throw new TooMuchWork();
    return `data-key="${this.originals.push(original) - 1}"`;
  }

  private write = (node: ElementContent): string => {
    if (!isElement(node)) return escaped(textOf(node));
    const { tagName, children } = node;
    const end = voidTags.has(tagName) || tagName === "input" ? "" : `</${tagName}>`;
    return this.pieces.get(node)?.html ?? `<${tagName} ${this.keyOf(node)}>${children.map(this.write).join("")}${end}`;
  };

  private reread(blocks: ElementContent[]): ElementContent[] {
    const nodes = sanitizeHtml(blocks.map(this.write).join(""));
    eachElement(nodes, (node) => {
      const { dataKey, ...allowed } = node.properties;
      const original = this.originals[Number(dataKey)];
      node.properties = { ...(original?.properties ?? allowed) };
      node.facts = { ...original?.facts };
    });
    return nodes;
  }

  /** Blocks that raw HTML does not reach are the parser's own work, and pass as they are. */
  sanitized(blocks: ElementContent[]): ElementContent[] {
    if (this.pieces.size === 0) return blocks;
    const done: ElementContent[][] = [];
    let [run, depth] = [[] as ElementContent[], 0];
    for (const block of blocks) {
      let hasHtml = false;
      eachElement([block], (node) => {
        hasHtml ||= this.pieces.has(node);
        depth = Math.max(0, depth + (this.pieces.get(node)?.opens ?? 0));
      });
      if (hasHtml || run.length > 0) run.push(block);
      else done.push([block]);
      if (run.length === 0 || depth > 0) continue;
      done.push(this.reread(run));
      run = [];
    }
    return [...done.flat(), ...this.reread(run)];
  }
}
