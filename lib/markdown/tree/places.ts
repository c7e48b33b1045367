import type { Token } from "markdown-it";
import { type Excerpt, lastAtMost, lineStartsOf, type Range } from "../offsets";
import { parseLinkDestination } from "../syntax/dialect";

/** Turns an offset in a block's content into one in the source. */
export type Locate = (offset: number) => number;

export const rangeOf = (locate: Locate, from: number, to: number): Range => [locate(from), locate(to - 1) + 1];

/** The address that starts at `from` or after the spaces there, without angle brackets. */
export function addressAt(content: string, from: number, locate: Locate): Range | undefined {
  let start = from;
  while (/\s/.test(content.charAt(start))) start++;
  const { ok, pos } = parseLinkDestination(content, start, content.length);
  const bracket = content[start] === "<" ? 1 : 0;
  return ok ? rangeOf(locate, start + bracket, pos - bracket) : undefined;
}

/** markdown-it gives a block's lines, and its content without the marks of the lists and quotations around it. */
export class Places {
  private readonly lineStarts: number[];
  private cellEnd = 0;

  constructor(private readonly excerpt: Excerpt) {
    this.lineStarts = lineStartsOf(excerpt.text);
  }

  private startOf = (line: number) => this.lineStarts[line] ?? this.excerpt.text.length;

  ofLine(line: number) {
    return this.excerpt.sourceOffset(this.startOf(line));
  }

  inBlock({ content, map }: Pick<Token, "content" | "map">): Locate {
    let starts: number[] | undefined;
    const shifts: number[] = [];
    return (offset) => {
      starts ??= lineStartsOf(content);
      const nth = lastAtMost(starts, offset);
      if (shifts[nth] === undefined) {
        const [line, written] = [(map?.[0] ?? 0) + nth, content.slice(starts[nth], starts[nth + 1])];
        const column = this.excerpt.text.slice(this.startOf(line), this.startOf(line + 1)).lastIndexOf(written.trim());
        shifts[nth] = this.startOf(line) + column - ((starts[nth] ?? 0) + written.search(/\S|$/));
      }
      return this.excerpt.sourceOffset(offset + shifts[nth]);
    };
  }

  startRow(line: number) {
    this.cellEnd = this.startOf(line);
  }

  /** Must be asked for each cell of the row in turn. A cell's content has lost the backslash before each `|`. */
  inCell({ content }: Token): Locate {
    const pipes = content.includes("|") ? Array.from(content.matchAll(/\|/g), ({ index }) => index) : [];
    const written = content.replaceAll("|", "\\|");
    const start = this.excerpt.text.indexOf(written, this.cellEnd);
    this.cellEnd = start + written.length;
    return (offset) => this.excerpt.sourceOffset(start + offset + lastAtMost(pipes, offset) + 1);
  }

  /** The address in a link's definition. */
  ofDefinition({ map }: Token): Range | undefined {
    const start = this.startOf(map?.[0] ?? 0);
    const lines = this.excerpt.text.slice(start, this.startOf(map?.[1] ?? 0));
    const label = /(?<!\\)\]:[ \t]*(?:\n[ \t>]*)?/.exec(lines);
    const locate = (offset: number) => this.excerpt.sourceOffset(start + offset);
    return label ? addressAt(lines, label.index + label[0].length, locate) : undefined;
  }
}
