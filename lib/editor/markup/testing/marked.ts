import { history } from "@codemirror/commands";
import { EditorState, type Extension, type StateCommand } from "@codemirror/state";
import { markdownDialect } from "../language";

/** In these tests `‸` is the cursor, and `«` and `»` are the ends of a selection. */
export function stateOf(marked: string, extensions: Extension = []) {
  const anchor = Math.max(0, marked.search(/[‸«]/));
  const head = marked.includes("»") ? marked.indexOf("»") - 1 : anchor;
  const doc = marked.replace(/[‸«»]/g, "");
  return EditorState.create({ doc, selection: { anchor, head }, extensions: [markdownDialect, history(), extensions] });
}

export function markedOf(state: EditorState) {
  const { from, to, empty } = state.selection.main;
  return state.sliceDoc(0, from) + (empty ? "‸" : `«${state.sliceDoc(from, to)}»`) + state.sliceDoc(to);
}

export function run(start: EditorState, ...commands: StateCommand[]) {
  let state = start;
  for (const command of commands) {
    command({
      state,
      dispatch(transaction) {
        state = transaction.state;
      },
    });
  }
  return state;
}

export const after = (marked: string, ...commands: StateCommand[]) => markedOf(run(stateOf(marked), ...commands));
