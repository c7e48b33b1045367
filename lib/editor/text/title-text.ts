import { history, redo, undo } from "@codemirror/commands";
import { type ChangeSet, EditorState, type Transaction } from "@codemirror/state";
import { liveTransaction } from "./undo-history";

const stateOf = (doc: string) => EditorState.create({ doc, extensions: history({ joinToEvent: () => true }) });

/** The one range that differs. Among repeated letters, the caret tells which were typed. */
function changeBetween(before: string, after: string, caret: number) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (end < Math.min(shorter, after.length - caret) && before.at(-1 - end) === after.at(-1 - end)) end++;
  while (start < shorter - end && before[start] === after[start]) start++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** A text area's text with CodeMirror's undo history, which can step around other people's typing. */
export class TitleText {
  private state: EditorState;

  constructor(title: string) {
    this.state = stateOf(title);
  }

  get doc() {
    return this.state.doc;
  }

  type(value: string, caret: number): Transaction {
    const changes = changeBetween(this.doc.toString(), value, caret);
    return this.take(this.state.update({ changes, selection: { anchor: caret }, userEvent: "input.type" }));
  }

  step(direction: "undo" | "redo"): Transaction | undefined {
    let made: Transaction | undefined;
    const dispatch = (transaction: Transaction) => {
      made = this.take(transaction);
    };
    ({ undo, redo })[direction]({ state: this.state, dispatch });
    return made;
  }

  /** Anything but live typing starts the history afresh. */
  receive(changes: ChangeSet, isLive: boolean) {
    this.state = isLive ? liveTransaction(this.state, changes).state : stateOf(changes.apply(this.doc).toString());
  }

  private take(transaction: Transaction) {
    this.state = transaction.state;
    return transaction;
  }
}
