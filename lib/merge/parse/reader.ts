import type { Block } from "../../markdown/parser";
import { bounds } from "../budget";
import { splitTail } from "../line-ends";
import { createNode, type Kind, type Node, VERBATIM } from "../tree";
import type { Version } from "../types";
import { cellsOf } from "./cells";
import { parseFields } from "./front-matter";
import { splitSentences, unwrapped } from "./sentences";

const ITEM_MARKER = /^(?:\r[ \t>]*|[ \t]*)(?:[-*+]|\d+[.)])(?:[ \t]{1,4}(?![ \t])|[ \t]?)/;
const QUOTE_MARKER = /^\r?[ \t]*(?:> ?)?/;
const RAW_TEXT = /^\s*(?:<(?:pre|script|style|textarea)\b|\$\$)/i;

export const isClosed = ({ token, from, to }: Block) => token.content.split("\n").length < to - from;

/** What the versions of one merge share. */
export interface Shared {
  contentOf: (content: string) => number;
  /** Whether a block stands once in every version. Most do, and nothing inside them needs to be read. */
  isUntouched: (source: string) => boolean;
}

const UNTOUCHED_KINDS: Record<string, Kind> = {
  paragraph: "paragraph",
  bullet_list: "list",
  ordered_list: "list",
  table: "table",
  fence: "code",
};

/** Where a block ends, without the blank lines after it. */
function endOf({ type, from, to, children }: Block, lines: string[]): number {
  if (type === "blockquote" || type === "fence") return to;
  const last = children.at(-1);
  const least = last ? endOf(last, lines) : from + 1;
  while (to > least && !/[^\s>]/.test(lines[to - 1] ?? "")) to--;
  return to;
}

const join = (lines: string[], from: number, to: number) =>
  to - from === 1 ? (lines[from] ?? "") : lines.slice(from, to).join("");
export const sourceOf = (block: Block, lines: string[]) => join(lines, block.from, endOf(block, lines));

/** Turns blocks into nodes. Entering a container takes its indentation off `lines`. */
export class Reader {
  nodesLeft: number = bounds.nodes;
  private readonly lines: string[];

  constructor(
    private readonly source: string[],
    private readonly version: Version,
    private readonly shared: Shared,
  ) {
    this.lines = [...source];
  }

  private node(kind: Kind, parts: Partial<Node>): Node {
    this.nodesLeft--;
    return createNode(kind, this.version, parts);
  }

  private line = (index: number) => this.lines[index] ?? "";
  private join = (from: number, to: number) => join(this.lines, from, to);

  /** Fills `parent` with the blocks in these lines. */
  fill(parent: Node, blocks: Block[], from: number, to: number): Node {
    let reached = from;
    for (const block of blocks) {
      const gap = this.join(reached, block.from);
      reached = endOf(block, this.lines);
      const kind = parent.kind === "document" ? UNTOUCHED_KINDS[block.type] : undefined;
      const text = kind && this.join(block.from, reached);
      const node =
        kind && text && this.shared.isUntouched(text) ? this.node(kind, { text }) : this.read(block, reached);
      node.gap = gap;
      parent.children.push(node);
    }
    // What is nested too deeply for the parser is left over, and is taken as lines.
    const rest = this.join(reached, to);
    if (/[^\s>]/.test(rest)) parent.children.push(this.code(reached, to, reached, to));
    else parent.tail = rest;
    return parent;
  }

  private read(block: Block, to: number): Node {
    const { type, from, token } = block;
    const first = this.line(from);
    switch (type) {
      case "heading": {
        const marker = to - from > 1 ? "" : (/^[^#]*#+[ \t]*/.exec(first)?.[0] ?? "");
        const name = unwrapped(
          this.join(from, marker ? to : to - 1)
            .slice(marker.length)
            .trim(),
        );
        const key = marker ? name : name + token.markup;
        return this.node("section", {
          marker,
          text: this.join(from, to).slice(marker.length),
          key,
          name,
          level: Number(token.tag[1]),
        });
      }
      case "bullet_list":
      case "ordered_list":
        return this.fill(this.node("list", {}), block.children, from, to);
      case "list_item":
        return this.item(block, to);
      case "blockquote": {
        const marker = QUOTE_MARKER.exec(first)?.[0] ?? "";
        return this.container(this.node("quote", { marker, indent: marker.replace(VERBATIM, "") }), block, to);
      }
      case "table":
        return this.table(from, to);
      case "fence": {
        return this.code(from, to, from + 1, isClosed(block) ? to - 1 : to);
      }
      case "code_block":
        return this.code(from, to, from, to);
      case "hr":
        return this.node("rule", { text: first, key: /[`~]/.test(first) ? first : "---" });
      case "reference_definition":
      case "footnote_reference": {
        const [text, tail] = splitTail(this.join(from, to));
        return this.node("definition", {
          text,
          tail,
          key: unwrapped(text),
          name: /\[[^\]]*\]/.exec(text)?.[0].toLowerCase(),
        });
      }
      default:
        return RAW_TEXT.test(first) ? this.code(from, to, from, to) : this.paragraph(this.join(from, to));
    }
  }

  private container(node: Node, { from, children }: Block, to: number): Node {
    const blank = `${node.indent.trimEnd()}\n`;
    this.lines[from] = this.line(from).slice(node.marker.length + node.text.length);
    for (let i = from + 1; i < to; i++) {
      const line = this.line(i);
      if (line.startsWith(VERBATIM)) continue;
      if (line === blank) this.lines[i] = "\n";
      else if (line.startsWith(node.indent) && line.length > node.indent.length + 1)
        this.lines[i] = line.slice(node.indent.length);
      else this.lines[i] = VERBATIM + this.source[i];
    }
    // A heading in here heads nothing outside.
    for (const child of this.fill(node, children, from, to).children) child.level = 0;
    return node;
  }

  private item(block: Block, to: number): Node {
    const first = this.line(block.from);
    const marker = ITEM_MARKER.exec(first)?.[0] ?? "";
    const text = /^\[[ xX]\] +(?=\S)/.exec(first.slice(marker.length))?.[0] ?? "";
    // People indent what is under an item by two spaces, four or a tab. It is kept as they had it.
    const indents = block.children
      .filter(({ from, type }) => from > block.from && type !== "code_block")
      .map(({ from }) => /^[ \t]*/.exec(this.line(from))?.[0] ?? "");
    const indent = indents.sort((a, b) => a.length - b.length)[0] || marker.replace(/[^\t]/g, " ");
    const item = this.container(this.node("item", { marker, text, key: text.trim().toLowerCase(), indent }), block, to);
    item.name = item.children[0]?.children.map(({ key }) => key).join(" ") ?? "";
    return item;
  }

  private paragraph(source: string): Node {
    const marker = /^(?:\r[ \t>]*|[ \t]*)/.exec(source)?.[0] ?? "";
    const [text, tail] = splitTail(source.slice(marker.length), " \t\n");
    const split = splitSentences(text, this.nodesLeft * 2);
    if (!split) this.nodesLeft = -1;
    return this.node("paragraph", {
      marker,
      tail,
      children: split?.map((sentence) => this.node("sentence", sentence)),
    });
  }

  private code(from: number, to: number, start: number, end: number): Node {
    const children = this.lines.slice(start, end).map((text) => this.node("line", { text }));
    return this.node("code", { text: this.join(from, start), tail: this.join(end, to), children });
  }

  private table(from: number, to: number): Node {
    const [heads = [], dashes = [], ...rows] = this.lines.slice(from, to).map((line) => {
      const cells = this.nodesLeft < 0 ? [] : cellsOf(line);
      this.nodesLeft -= cells.length / 8;
      return cells;
    });
    const children = rows.map((cells, index) =>
      // A row's number changes when rows are added, so it does not name the row.
      this.node("row", {
        text: this.line(from + 2 + index),
        key: cells.join("|"),
        name: /^\d*\.?$/.test(cells[0] ?? "") ? "" : cells[0],
      }),
    );
    const name = heads.join("|");
    return this.node("table", {
      text: this.join(from, from + 2),
      key: `${name}\n${dashes.join("|").replace(/-+/g, "-")}`,
      name,
      children,
    });
  }

  frontMatter(format: "yaml" | "toml", from: number, to: number): Node {
    const children = parseFields(this.lines.slice(from, to), format, this.version);
    return this.node("frontMatter", { text: this.join(0, from), tail: this.line(to), name: format, children });
  }
}
