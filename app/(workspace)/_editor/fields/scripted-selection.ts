import { selectAll } from "@codemirror/commands";
import { type EditorView, ViewPlugin } from "@codemirror/view";

function isElementSelected({ contentDOM }: EditorView) {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() ?? {};
  const isAtEnds = anchorOffset === 0 && focusOffset === contentDOM.childNodes.length;
  return isAtEnds && anchorNode === contentDOM && focusNode === contentDOM;
}

/**
 * A script that fills the field selects the whole element and then types. CodeMirror hears of that selection a moment
 * later, and any update before then puts the old one back, so the new text would land inside the old.
 */
export const scriptedSelection = ViewPlugin.define((view) => ({
  update({ startState, selectionSet }) {
    const { from, to } = startState.selection.main;
    if (selectionSet || to - from === startState.doc.length || !view.hasFocus) return;
    if (isElementSelected(view)) queueMicrotask(() => selectAll(view));
  },
}));
