import { type ChangeSpec, countColumn, type EditorState } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { linesIn } from "./syntax";

const tabStop = 4;

const markOf = (item: SyntaxNode) => item.getChild("ListMark") as SyntaxNode;

export const markerOf = (state: EditorState, item: SyntaxNode) => state.sliceDoc(markOf(item).from, markOf(item).to);

export const isNumbered = (marker: string) => /^\d/.test(marker);

export const withNumber = (marker: string, number: number) => marker.replace(/^\d+/, `${number}`);

export const markerAfter = (marker: string) => withNumber(marker, Number.parseInt(marker, 10) + 1);

export const itemsOf = (list: SyntaxNode | null | undefined) => list?.getChildren("ListItem") ?? [];

function columnAt({ doc }: EditorState, position: number) {
  const { text, from } = doc.lineAt(position);
  return countColumn(text, tabStop, position - from);
}

export const markerColumn = (state: EditorState, item: SyntaxNode) => columnAt(state, markOf(item).from);

/** Where the item's text starts, which is how far whatever it holds must be indented. */
export function textColumn(state: EditorState, item: SyntaxNode) {
  const { to } = markOf(item);
  const gap = /^[ \t]{1,4}(?=\S)/.exec(state.sliceDoc(to, to + 5));
  return gap ? columnAt(state, to + gap[0].length) : columnAt(state, to) + 1;
}

/** How far an item's text moves when it gets this column and marker. */
export const shiftOf = (state: EditorState, item: SyntaxNode, column: number, marker: string) =>
  column - markerColumn(state, item) + marker.length - markerOf(state, item).length;

/** Moves an item with all that it holds. Only indentation and the marker change. */
export function moveItem(state: EditorState, item: SyntaxNode, column: number, marker: string): ChangeSpec {
  const mark = markOf(item);
  const quotes = state.sliceDoc(state.doc.lineAt(mark.from).from, mark.from).split(">").length - 1;
  const margin = new RegExp(`^((?:[ \\t]*> ?){${quotes}})([ \\t]*)(?=\\S)`);
  const [inside, shift] = [textColumn(state, item), shiftOf(state, item, column, marker)];
  const indents = linesIn(state.doc, item).map((line, nth) => {
    const [whole, quote = "", spaces = ""] = margin.exec(line.text) ?? [];
    if (whole === undefined) return [];
    const [from, to] = [line.from + quote.length, line.from + whole.length];
    const present = columnAt(state, to);
    if (nth > 0 && present < inside) return [];
    const by = nth === 0 ? column - present : shift;
    const width = Math.max(0, present + by - columnAt(state, from));
    if (by === 0) return [];
    if (spaces.includes("\t")) return { from, to, insert: " ".repeat(width) };
    return by > 0 ? { from, insert: " ".repeat(by) } : { from, to: to - width };
  });
  return [indents, marker === markerOf(state, item) ? [] : { from: mark.from, to: mark.to, insert: marker }];
}

/** Counts on from `first` in the items that follow `previous`, for as long as they counted on before. */
export function renumber(state: EditorState, previous: SyntaxNode, first: string): ChangeSpec {
  const changes: ChangeSpec[] = [];
  let [expected, marker] = [markerAfter(markerOf(state, previous)), first];
  for (const item of itemsOf(previous.parent).filter(({ from }) => from > previous.from)) {
    if (!isNumbered(marker) || markerOf(state, item) !== expected) break;
    changes.push(moveItem(state, item, markerColumn(state, item), marker));
    [expected, marker] = [markerAfter(expected), markerAfter(marker)];
  }
  return changes;
}
