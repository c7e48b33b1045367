import type { ChangeSpec } from "@codemirror/state";
import { eastAsianWidth } from "get-east-asian-width";
import type { Span } from "./syntax";

/** A row's text, from its first bar or letter, and where that is. */
export interface Row {
  from: number;
  text: string;
}

/** What lies between two bars, padding included. */
export interface Cell extends Span {
  text: string;
}

export type Alignment = "start" | "center" | "end";

export function cellsIn(row: string, offset: number): Cell[] {
  let from = offset;
  const cells = row.split(/(?<!\\)\|/).map((text) => {
    const cell = { from, to: from + text.length, text };
    from = cell.to + 1;
    return cell;
  });
  return cells.filter(({ text }, nth) => text.trim() !== "" || (nth > 0 && nth < cells.length - 1));
}

export const alignmentOf = ({ text }: Cell): Alignment =>
  !text.trimEnd().endsWith(":") ? "start" : text.trimStart().startsWith(":") ? "center" : "end";

const emoji =
  /\p{RI}\p{RI}|(?:\p{Emoji_Presentation}|\p{Emoji}\uFE0F)(?:\p{EMod}|\uFE0F|\u200D\p{Extended_Pictographic})*/gu;

/** In the columns of a fixed-width font. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const characters = [...text.replace(emoji, "  ").replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")];
  return characters.reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) as number), 0);
}

const contentOf = ({ text }: Cell) => text.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");

/** Makes a run of `present` characters that ends at `end` as long as `wanted`. */
const resize = (end: number, present: number, wanted: number, fill = " "): ChangeSpec =>
  wanted >= present ? { from: end, insert: fill.repeat(wanted - present) } : { from: end - present + wanted, to: end };

/** Padding comes and goes beside the bars, away from anyone's cursor in the text. */
function pad(cell: Cell, width: number, alignment: Alignment): ChangeSpec {
  const content = contentOf(cell);
  if (content === "") return resize(cell.to, cell.text.length, width + 2);
  const room = Math.max(0, width - widthOf(content));
  const left = 1 + { start: 0, center: room >> 1, end: room }[alignment];
  const leading = cell.text.indexOf(content);
  return [
    left >= leading ? resize(cell.from, 0, left - leading) : { from: cell.from, to: cell.from + leading - left },
    resize(cell.to, cell.text.length - leading - content.length, room + 2 - left),
  ];
}

function stretchDashes(cell: Cell, width: number): ChangeSpec {
  const content = contentOf(cell);
  const [first, end] = [cell.text.indexOf("-"), cell.text.lastIndexOf("-") + 1];
  return [
    resize(cell.from + end, end - first, end - first + width - content.length, "-"),
    pad(cell, content.length, "start"),
  ];
}

/** Lines up a table, whose second row is its dashes. No cell's text is touched; missing bars and cells are added. */
export function alignRows(rows: Row[]): ChangeSpec {
  const table = rows.map(({ text, from }) => cellsIn(text, from));
  const alignments = (table[1] ?? []).map(alignmentOf);
  const widths = alignments.map((_, column) =>
    table.reduce(
      (most, { [column]: cell }, nth) => (cell && nth !== 1 ? Math.max(most, widthOf(contentOf(cell))) : most),
      3,
    ),
  );
  return rows.map(({ from, text }, nth) => {
    const cells = table[nth] ?? [];
    const end = from + text.length;
    const isClosed = cells.at(-1)?.to !== end;
    const missing = widths.slice(cells.length).map((width) => `${" ".repeat(width + 2)}|`);
    return [
      cells[0]?.from === from ? { from, insert: "|" } : [],
      cells.map((cell, column) =>
        nth === 1
          ? stretchDashes(cell, widths[column] ?? 3)
          : pad(cell, widths[column] ?? 0, alignments[column] ?? "start"),
      ),
      { from: end, insert: (isClosed ? "" : "|") + missing.join("") },
    ];
  });
}
