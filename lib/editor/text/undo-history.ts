import { history, redo, undo } from "@codemirror/commands";
import {
  type ChangeSet,
  Compartment,
  type EditorState,
  type StateCommand,
  StateEffect,
  type Text,
  Transaction,
} from "@codemirror/state";

const compartment = new Compartment();

export const undoHistory = compartment.of(history());

/** Whether `incoming` changes words that `step` takes out, or the place where it puts some back. */
function collides(step: ChangeSet, incoming: ChangeSet, doc: Text): boolean {
  let found = false;
  step.iterChanges((from, to, _, __, restored) => {
    // Added text may have a change beside it. A deletion is a point, with a space on either side of it.
    const margin = from === to ? 1 : restored.length === 0 && to - from > 1 ? -1 : 0;
    let [start, end] = [from - margin, to + margin];
    // A comparison may place a line that came back anywhere in the like lines beside it.
    if (restored.lines > 1) {
      [start, end] = [doc.lineAt(Math.max(0, from - 2)).from, doc.lineAt(Math.min(doc.length, to + 2)).to];
    }
    found ||= incoming.touchesRange(start, end) !== false;
  });
  return found;
}

/** Tries every step of `command` on a copy that holds only the text and its history. */
function anyStepCollides(command: StateCommand, start: EditorState, changes: ChangeSet): boolean {
  let { state } = start.update({ effects: StateEffect.reconfigure.of(history()) });
  let [incoming, found] = [changes, false];
  const dispatch = (step: Transaction) => {
    found = collides(step.changes, incoming, state.doc);
    incoming = incoming.map(step.changes);
    state = step.state;
  };
  while (!found && command({ state, dispatch }));
  return found;
}

const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];

/** Other people's live typing. The history is mapped through it, so undo takes back only one's own keys. */
export const liveTransaction = (state: EditorState, changes: ChangeSet, selection?: { anchor: number }) =>
  state.update({ changes, selection, annotations, filter: false });

/**
 * The transactions that bring in a text which was not typed here. They are kept out of the history, so that undo never
 * takes back someone else's change. If they rewrite what the history would change, it is emptied: undoing would
 * otherwise splice two people's words into a text that nobody wrote.
 */
export function remoteTransactions(state: EditorState, changes: ChangeSet): Transaction[] {
  if (![undo, redo].some((command) => anyStepCollides(command, state, changes))) {
    return [liveTransaction(state, changes)];
  }
  const emptied = state.update({ changes, annotations, filter: false, effects: compartment.reconfigure([]) });
  return [emptied, emptied.state.update({ effects: compartment.reconfigure(history()) })];
}
