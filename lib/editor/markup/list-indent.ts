import type { ChangeSpec, EditorState, Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { command } from "./command";
import {
  isNumbered,
  itemsOf,
  markerAfter,
  markerColumn,
  markerOf,
  moveItem,
  renumber,
  shiftOf,
  textColumn,
  withNumber,
} from "./list-items";
import { isInCodeBlock, linesIn, nodeAt } from "./syntax";

type Items = [SyntaxNode, ...SyntaxNode[]];

/** Where the next item of a list goes. */
interface Slot {
  column: number;
  marker: string;
}

function siblingBefore(node: SyntaxNode | null) {
  let before = node?.prevSibling;
  while (before?.name === "QuoteMark") before = before.prevSibling;
  return before;
}

/** The selected items of the innermost list that has the selection's first line. */
function selectedItems(state: EditorState): Items | undefined {
  const lines = linesIn(state.doc, state.selection.main);
  const [first, last] = [lines[0], lines.at(-1)] as [Line, Line];
  const item = nodeAt(state, first.from + first.text.trimEnd().length, /^ListItem$/, -1);
  if (!item || isInCodeBlock(state, first.to)) return undefined;
  return [item, ...itemsOf(item.parent).filter(({ from }) => from > item.from && from <= last.to)];
}

/** After the items that `parent` ends in, if any. A list that starts below text must start at 1. */
function slotIn(state: EditorState, parent: SyntaxNode, marker: string): Slot {
  const last = itemsOf(parent.lastChild).at(-1);
  const continues = last && isNumbered(markerOf(state, last)) === isNumbered(marker);
  return {
    column: last ? markerColumn(state, last) : textColumn(state, parent),
    marker: continues ? markerAfter(markerOf(state, last)) : withNumber(marker, 1),
  };
}

function moveTo(state: EditorState, items: SyntaxNode[], { column, marker }: Slot) {
  const markers = [marker];
  const changes = items.map((item, nth) => {
    const own = markers[nth] as string;
    markers.push(markerAfter(own));
    return moveItem(state, item, column, own);
  });
  return { changes, last: markers.at(-2) as string };
}

function indent(state: EditorState, items: Items): ChangeSpec {
  const [first] = items;
  const sibling = siblingBefore(first);
  const parent = sibling ?? itemsOf(siblingBefore(first.parent)).at(-1);
  if (!parent) return [];
  const marker = markerOf(state, first);
  const { changes } = moveTo(state, items, slotIn(state, parent, marker));
  return [changes, renumber(state, items.at(-1) as SyntaxNode, marker)];
}

function outdent(state: EditorState, items: Items): ChangeSpec {
  const last = items.at(-1) as SyntaxNode;
  const parent = last.parent?.parent;
  if (parent?.name !== "ListItem" || state.doc.lineAt(parent.from).to >= items[0].from) return [];
  const column = markerColumn(state, parent);
  const moved = moveTo(state, items, { column, marker: markerAfter(markerOf(state, parent)) });
  const changes = [moved.changes, renumber(state, parent, markerAfter(moved.last))];
  // The items below keep their place in the text, which makes them the moved item's own.
  const rest = itemsOf(last.parent).filter(({ from }) => from > last.from);
  if (!rest[0]) return changes;
  const slot = slotIn(state, last, markerOf(state, rest[0]));
  slot.column += shiftOf(state, last, column, moved.last);
  return [changes, moveTo(state, rest, slot).changes];
}

const onItems = (move: typeof indent) =>
  command((state) => {
    const items = selectedItems(state);
    const changes = items && state.changes(move(state, items));
    return changes && { changes, selection: state.selection.map(changes, 1) };
  });

/** Both apply anywhere in a list, even where nothing can move, so that one Tab too many does not take the focus away. */
export const indentItem = onItems(indent);
export const outdentItem = onItems(outdent);
