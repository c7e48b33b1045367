import { ViewPlugin } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { rowsOf } from "@/lib/editor/markup/table-keys";
import { alignmentOf, type Cell, cellsIn, type Row, widthOf } from "@/lib/editor/markup/table-layout";
import type { Canvas } from "./canvas";

/** The same rows decide wherever the table is scrolled to, so that its columns hold still. */
const rowsMeasured = 40;
const step = 8;
const remPerCharacter = 0.55;

/** In characters, and in steps, so that columns do not move with every key. */
function columnWidths([head = [], , ...body]: Cell[][]): number[] {
  const shownWidth = (cell?: Cell) => widthOf(cell?.text.replace(/\]\([^()]*\)|[[*`]/g, "").trim() ?? "");
  return head.map((_, column) => {
    const widest = Math.max(...[head, ...body].map((cells) => shownWidth(cells[column])));
    return Math.min(48, 4 + step * Math.ceil(Math.max(1, widest) / step));
  });
}

function drawCell(canvas: Canvas, { from, to, text }: Cell) {
  const start = from + Math.min(text.length - text.trimStart().length, text.trim() ? text.length : 1);
  // Only the padding beyond the cursor is hidden, so that a typed space shows.
  let end = Math.max(start, from + text.trimEnd().length);
  while (end < to && canvas.isRevealed({ from: end + 1, to })) end++;
  if (text.trim()) canvas.hide({ from, to: start });
  canvas.hide({ from: end, to });
}

/** Lays rows out as a grid whose cells wrap, whatever their padding in the text. */
export function drawTable(canvas: Canvas, table: SyntaxNode) {
  const { doc } = canvas.state;
  const measured = rowsOf(doc, table, rowsMeasured).map(({ text, from }) => cellsIn(text, from));
  const widths = columnWidths(measured);
  const total = widths.reduce((sum, width) => sum + width, 0);
  // Where the table does not fit, each column keeps one step, and they share what is left.
  const least = `min(${step * remPerCharacter}rem, 100% / ${widths.length})`;
  const rowStyle = `--row: min(100%, ${total * remPerCharacter}rem); --least: ${least}; --columns: ${widths.length}`;
  const alignments = (measured[1] ?? []).map(alignmentOf);
  const dashes = table.getChild("TableDelimiter");
  for (const line of canvas.linesOf(table)) {
    const node = table.childBefore(line.to);
    if (!node) continue;
    const row: Row = { from: node.from, text: canvas.textOf(node) };
    const cells = cellsIn(row.text, row.from);
    const isDashes = node.from === dashes?.from;
    if (isDashes && !canvas.isRevealed(line)) {
      canvas.line(line, "cm-table-rule");
      canvas.hide(node);
      continue;
    }
    // A row with too many cells shows as typed, since the renderer drops them.
    if (cells.length > widths.length) continue;
    canvas.line(line, "cm-table-row", { style: rowStyle });
    cells.forEach((cell, column) => {
      const from = column === 0 ? row.from : cell.from - 1;
      const to = column === cells.length - 1 ? line.to : cell.to;
      const share = ((widths[column] as number) - step) / (total - step * widths.length);
      const style = `--share: ${share}; text-align: ${alignments[column]}`;
      canvas.box({ from, to }, "cm-cell", style);
      drawCell(canvas, cell);
      canvas.hide({ from, to: cell.from });
      canvas.mark({ from: cell.to, to }, canvas.isRevealed({ from: to, to }) ? "cm-bar" : "cm-hidden");
    });
  }
}

/** CodeMirror finds the text at a point by assuming one column. In a grid, the browser places the cursor. */
export const clicksInGrid = ViewPlugin.define((view) => {
  const leaveToBrowser = (event: MouseEvent) => {
    if (!event.ctrlKey && !event.metaKey && (event.target as Element).closest(".cm-cell")) event.stopPropagation();
  };
  view.contentDOM.addEventListener("mousedown", leaveToBrowser, true);
  return { destroy: () => view.contentDOM.removeEventListener("mousedown", leaveToBrowser, true) };
});
