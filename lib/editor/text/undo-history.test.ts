import { redo, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { changesBetween } from "@/lib/merge";
import { remoteTransactions, undoHistory } from "./undo-history";

function editorOf(doc) {
  const editor = {
    state: EditorState.create({ doc, extensions: undoHistory }),
    dispatch: (transaction) => Object.assign(editor, { state: transaction.state }),
    type(old, insert) {
      const from = editor.state.doc.toString().indexOf(old);
      editor.dispatch(editor.state.update({ changes: { from, to: from + old.length, insert }, userEvent: "input" }));
    },
    receive: (text) =>
      remoteTransactions(editor.state, editor.state.changes(changesBetween(`${editor.state.doc}`, text))).map(
        editor.dispatch,
      ),
    after(command) {
      while (command(editor));
      return editor.state.doc.toString();
    },
  };
  return editor;
}

test.each([
  ["a word", "Meet on Friday.", ["Friday", "Tuesday"], "Meet on Monday."],
  ["part of a word", "Meet on Friday.", ["Fri", "Tues"], "Meet on Monday."],
  ["a deleted word", "Meet on Friday now.", [" Friday", ""], "Meet on Monday now."],
  ["an added word", "Meet.", [".", " here."], "Meet there."],
  ["a deleted line", "- Buy eggs\n- Buy milk\n", ["- Buy eggs\n", ""], "- Buy ham\n- Buy milk\n"],
])("undo leaves alone %s that someone else's has replaced", (_, base, edit, theirs) => {
  const editor = editorOf(base);
  editor.type(...edit);
  editor.receive(theirs);
  expect(editor.after(undo)).toBe(theirs);
  editor.type(theirs, `${theirs}!`);
  expect(editor.after(undo)).toBe(theirs);
});

test("so does redo", () => {
  const editor = editorOf("Meet on Friday.");
  editor.type("Friday", "Tuesday");
  editor.after(undo);
  editor.receive("Meet on Monday.");
  expect(editor.after(redo)).toBe("Meet on Monday.");
});

test("typing elsewhere in the line can still be undone", () => {
  const editor = editorOf("Meet on Friday at noon.");
  editor.type("noon", "one");
  editor.type("at one", "at one sharp");
  editor.receive("Meet on Monday at one sharp.");
  expect(editor.after(undo)).toBe("Meet on Monday at noon.");
});
