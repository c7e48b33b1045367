import { isolateHistory } from "@codemirror/commands";
import type { EditorState, StateCommand, Transaction, TransactionSpec } from "@codemirror/state";
import type { Span } from "./syntax";

/** A command whose edit is one step to undo. `edit` gives nothing where the command does not apply. */
export const command =
  (edit: (state: EditorState) => TransactionSpec | undefined, userEvent = "input.format"): StateCommand =>
  ({ state, dispatch }) => {
    const spec = state.readOnly ? undefined : edit(state);
    if (spec)
      dispatch(state.update({ scrollIntoView: true, userEvent, annotations: isolateHistory.of("full"), ...spec }));
    return !!spec;
  };

/** Deletes `span` and runs `next`, as one step. Nothing is deleted if `next` does not apply. */
export const afterDeleting = ({ from, to }: Span, next: StateCommand) =>
  command((state) => {
    const deletion = state.update({ changes: { from, to } });
    let spec: TransactionSpec | undefined;
    const dispatch = ({ changes, newSelection }: Transaction) => {
      spec = { changes: deletion.changes.compose(changes), selection: newSelection };
    };
    next({ state: deletion.state, dispatch });
    return spec;
  });
