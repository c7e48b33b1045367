import { ChangeSet, type EditorState, type Text, type TransactionSpec } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { command } from "./command";
import { frontMatterEnd, nodeAt, type Span } from "./syntax";
import { alignRows, type Cell, cellsIn, type Row } from "./table-layout";

export function rowsOf(doc: Text, table: SyntaxNode, most = Number.POSITIVE_INFINITY): Row[] {
  const rows: Row[] = [];
  for (let node = table.firstChild; node && rows.length < most; node = node.nextSibling) {
    if (node.name !== "QuoteMark") rows.push({ from: node.from, text: doc.sliceString(node.from, node.to) });
  }
  return rows;
}

function cursorInTable(state: EditorState) {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  const table = head > frontMatterEnd(state.doc) && nodeAt(state, line.to, /^Table$/, -1);
  if (!table) return undefined;
  const rows = rowsOf(state.doc, table);
  const row = rows.findIndex(({ from }) => from >= line.from);
  const { text, from } = rows[row] as Row;
  const cells = cellsIn(text, from);
  const column = cells.filter(({ to }) => to < head).length;
  const columns = cellsIn((rows[1] as Row).text, 0).length;
  return { rows, row, column, columns, cells, line };
}

/** Aligns the table and puts the cursor after the text of a cell. A row past the last is added. */
function goTo(state: EditorState, rows: Row[], row: number, column: number): TransactionSpec {
  const last = rows.at(-1) as Row;
  const line = state.doc.lineAt(last.from);
  const margin = state.sliceDoc(line.from, last.from);
  const added = state.changes(row < rows.length ? [] : { from: line.to, insert: `\n${margin}| |` });
  const all = row < rows.length ? rows : [...rows, { from: line.to + 1 + margin.length, text: "| |" }];
  const aligned = ChangeSet.of(alignRows(all), added.newLength);
  const changes = added.compose(aligned);
  const doc = changes.apply(state.doc);
  const start = aligned.mapPos((all[row] as Row).from, -1);
  const cell = cellsIn(doc.sliceString(start, doc.lineAt(start).to), start)[column] as Cell;
  const head = cell.from + Math.max(1, cell.text.trimEnd().length);
  // The headings that a new table comes with are there to be typed over.
  const standIn = row === 0 && /^Column \d$/.test(cell.text.trim()) ? cell.text.trim() : "";
  return { changes, selection: { anchor: head - standIn.length, head } };
}

const rowBelow = (row: number) => Math.max(2, row + 1);

export const nextCell = command((state) => {
  const at = cursorInTable(state);
  if (!at) return undefined;
  const { rows, row, column, columns, cells } = at;
  const next = Math.min(column + 1, cells.length);
  return row !== 1 && next < columns ? goTo(state, rows, row, next) : goTo(state, rows, rowBelow(row), 0);
});

export const previousCell = command((state) => {
  const at = cursorInTable(state);
  if (!at) return undefined;
  const { rows, row, column, columns } = at;
  if (row === 0 || (row > 1 && column > 0)) return goTo(state, rows, row, Math.max(0, Math.min(column, columns) - 1));
  return goTo(state, rows, row <= 2 ? 0 : row - 1, columns - 1);
});

function isBetweenBars({ selection }: EditorState, { rows, row, line }: { rows: Row[]; row: number; line: Span }) {
  return selection.main.from > (rows[row] as Row).from && selection.main.to < line.to;
}

/** Shift+Enter: a new line inside a cell. */
export const breakInCell = command((state) => {
  const at = cursorInTable(state);
  return at && isBetweenBars(state, at) ? state.replaceSelection("<br>") : undefined;
});

/** Enter between a row's bars, where a new line would break the row. In an empty last row it leaves the table. */
export const cellBelow = command((state) => {
  const at = cursorInTable(state);
  if (!at || !isBetweenBars(state, at)) return undefined;
  const { rows, row, column, columns, cells, line } = at;
  if (row < rows.length - 1 || cells.some(({ text }) => text.trim())) {
    return goTo(state, rows, rowBelow(row), Math.min(column, columns - 1));
  }
  const margin = state.sliceDoc(line.from, (rows[row] as Row).from);
  const insert = `${margin.trimEnd()}\n${margin}`;
  return { changes: { from: line.from, to: line.to, insert }, selection: { anchor: line.from + insert.length } };
});
