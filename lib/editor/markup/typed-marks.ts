import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { prefixOf } from "./syntax";

/** Says that Enter has put marks before the cursor. */
export const marksContinued = StateEffect.define<null>();

/** Where those marks end, for as long as the cursor stays on their line and has only typed. */
const continuedTo = StateField.define<number | undefined>({
  create: () => undefined,
  update(at, transaction) {
    const { effects, changes, selection, newSelection } = transaction;
    if (effects.some((effect) => effect.is(marksContinued))) return newSelection.main.head;
    if (at === undefined || (selection && !transaction.isUserEvent("input.type"))) return undefined;
    return changes.touchesRange(at - 1) ? undefined : changes.mapPos(at, -1);
  },
});

const replaceContinued = EditorState.transactionFilter.of((transaction) => {
  const before = transaction.startState.field(continuedTo);
  const isKey = transaction.isUserEvent("input.type") && !transaction.isUserEvent("input.type.compose");
  if (before === undefined || !isKey) return transaction;
  const { newDoc, newSelection, changes } = transaction;
  const to = changes.mapPos(before, -1);
  const line = newDoc.lineAt(to);
  const typed = newDoc.sliceString(to, newSelection.main.head);
  const { quote, marker } = prefixOf({ text: newDoc.sliceString(line.from, to) });
  const repeatsQuote = quote && typed === ">";
  const repeatsItem = marker && /^(?:[-*+ ]|\d{1,9}[.)]) $/.test(typed);
  if (!repeatsQuote && !repeatsItem) return transaction;
  return [transaction, { changes: { from: line.from + (repeatsQuote ? 0 : quote.length), to }, sequential: true }];
});

/** Whoever types a line's marks anyway, from habit or in a script, gets them once: they replace those that Enter put there. */
export const typedMarks = [continuedTo, replaceContinued];
