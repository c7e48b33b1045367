import { insertNewlineContinueMarkupCommand } from "@codemirror/lang-markdown";
import type { StateCommand } from "@codemirror/state";
import { afterDeleting, command } from "./command";
import { outdentItem } from "./list-indent";
import { closest, isInCodeBlock, nodeAt, parsedUpTo, prefixOf } from "./syntax";
import { marksContinued } from "./typed-marks";

const newItem = insertNewlineContinueMarkupCommand({ nonTightLists: false });

/** CodeMirror repeats a checkbox after a bullet, but not after a number. */
const continueMarkup: StateCommand = ({ state, dispatch }) =>
  newItem({
    state: parsedUpTo(state, state.selection.main.head),
    dispatch(made) {
      const [before, after] = [state, made.state].map(({ doc, selection }) =>
        prefixOf(doc.lineAt(selection.main.head)),
      );
      const { changes, selection } = made.state.replaceSelection(
        before?.task && after?.marker && !after.task ? "[ ] " : "",
      );
      const all = made.changes.compose(made.state.changes(changes));
      const effects = marksContinued.of(null);
      dispatch(state.update({ changes: all, selection, effects, scrollIntoView: true, userEvent: "input" }));
    },
  });

/** Takes the last mark off a line that has only marks. A blank line keeps what is typed next out of the list or quote. */
const endBlock = command((state) => {
  const { doc } = state;
  const line = doc.lineAt(state.selection.main.head);
  const { quote, marker } = prefixOf(line);
  const kept = marker ? quote : quote.replace(/> ?$/, "");
  const hasText = (number: number) => number >= 1 && number <= doc.lines && /[^\s>]/.test(doc.line(number).text);
  const start = hasText(line.number - 1) ? `${kept.trimEnd()}\n${kept}` : kept;
  const end = hasText(line.number + 1) ? `\n${kept.trimEnd()}` : "";
  return {
    changes: { from: line.from, to: line.to, insert: start + end },
    selection: { anchor: line.from + start.length },
  };
}, "input");

/** Enter: continues a list or a quote. On an empty item it goes out one level. */
export const continueBlock: StateCommand = (target) => {
  const { state } = target;
  if (state.readOnly) return false;
  const { head, empty } = state.selection.main;
  if (!empty) return afterDeleting(state.selection.main, continueMarkup)(target);
  const line = state.doc.lineAt(head);
  const { quote, marker, heading, length } = prefixOf(line);
  const isEmpty = (quote || marker) && !heading && line.text.slice(length).trim() === "";
  if (!isEmpty || head < line.from + line.text.trimEnd().length || isInCodeBlock(state, head))
    return continueMarkup(target);
  const item = marker ? nodeAt(state, line.from + line.text.trimEnd().length, /^ListItem$/, -1) : undefined;
  return (closest(item?.parent ?? null, /^(?:ListItem|Blockquote)$/)?.name === "ListItem" ? outdentItem : endBlock)(
    target,
  );
};

/** Enter before a heading's text moves the heading down, rather than its text out of it. */
export const lineAboveHeading = command((state) => {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const { heading, length } = prefixOf(line);
  const opensText = empty && heading && length === heading.length && head === line.from + length && head < line.to;
  return opensText && !isInCodeBlock(state, head) ? { changes: { from: line.from, insert: "\n" } } : undefined;
}, "input");
