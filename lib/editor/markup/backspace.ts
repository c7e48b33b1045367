import { deleteMarkupBackward } from "@codemirror/lang-markdown";
import type { StateCommand } from "@codemirror/state";
import { parsedUpTo } from "./syntax";

/** Backspace after the mark of a list item or a quote takes the whole mark. */
export const deleteMark: StateCommand = ({ state, dispatch }) => {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  // After a word there is no mark to take, and no reason to wait for the parser.
  if (state.readOnly || /\p{L}{2}/u.test(state.sliceDoc(line.from, head))) return false;
  return deleteMarkupBackward({
    state: parsedUpTo(state, head),
    dispatch: ({ changes, selection }) =>
      dispatch(state.update({ changes, selection, scrollIntoView: true, userEvent: "delete" })),
  });
};
