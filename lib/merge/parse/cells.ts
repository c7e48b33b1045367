/** A row cut at its bars. The cells keep their padding, and the edges are what stands outside the outer bars. */
export function splitRow(row: string): { start: string; cells: string[]; end: string } {
  const cells = row.slice(0, -1).split(/(?<!\\)\|/);
  const start = cells.length > 1 && !cells[0]?.trim() ? `${cells.shift()}|` : "";
  const end = cells.length > 1 && !cells.at(-1)?.trim() ? `|${cells.pop()}\n` : "\n";
  return { start, cells, end };
}

export const cellsOf = (row: string) => splitRow(row).cells.map((cell) => cell.trim());

/** A table's text is its row of headings, then its row of dashes. */
export const headRows = (text: string) => text.split(/(?<=\n)/);
