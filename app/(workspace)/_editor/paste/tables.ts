import { ChangeSet, Text } from "@codemirror/state";
import { alignRows } from "@/lib/editor/markup/table-layout";
import { all, styleOf } from "./dom";

const dashes: Record<string, string> = { right: "--:", center: ":-:" };
const widestSpan = 100;

const spanOf = (cell: Element, name: string) => Math.min(widestSpan, Number(cell.getAttribute(name)) || 1);

const alignmentOf = (cell: Element | undefined) =>
  (cell && (cell.getAttribute("align") ?? styleOf(cell, "text-align"))) || "";

/** The first row is the heading. A merged cell's text goes in the first of the cells that it covers. */
export function tableToMarkdown(table: Element, markdownOf: (cell: Element) => string): string {
  const rows = all(table, "tr");
  const grid: (Element | null)[][] = rows.map(() => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of all(row, "td, th")) {
      while (grid[top]?.[left] !== undefined) left++;
      for (const [down, covered] of grid.slice(top, top + spanOf(cell, "rowspan")).entries()) {
        for (let across = 0; across < spanOf(cell, "colspan"); across++)
          covered[left + across] = down + across ? null : cell;
      }
    }
  });
  const columns = Array.from({ length: grid.reduce((most, row) => Math.max(most, row.length), 0) }, (_, nth) => nth);
  const textOf = (cell?: Element | null) =>
    cell
      ? markdownOf(cell)
          .trim()
          .replaceAll("|", "\\|")
          .replace(/\\?\n\s*/g, "<br>")
      : "";
  const cells = grid.map((row) => columns.map((column) => textOf(row[column])));
  cells.splice(
    1,
    0,
    columns.map((column) => dashes[alignmentOf(grid.at(-1)?.[column] ?? undefined)] ?? "---"),
  );
  const text = Text.of(cells.map((row) => `| ${row.join(" | ")} |`));
  const lines = cells.map((_, nth) => text.line(nth + 1));
  return ChangeSet.of(alignRows(lines), text.length).apply(text).toString();
}
