import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { deleteMark } from "@/lib/editor/markup/backspace";
import { continueBlock, lineAboveHeading } from "@/lib/editor/markup/enter";
import { finishLink, leaveStyles } from "@/lib/editor/markup/leave-marks";
import { toggleTask } from "@/lib/editor/markup/line-styles";
import { editLink } from "@/lib/editor/markup/links";
import { indentItem, outdentItem } from "@/lib/editor/markup/list-indent";
import { breakInCell, cellBelow, nextCell, previousCell } from "@/lib/editor/markup/table-keys";
import { typedMarks } from "@/lib/editor/markup/typed-marks";
import { followLinkAtCursor } from "../live-preview/follow-link";
import { type Format, formats } from "./formats";

const leavingMilliseconds = 5000;

const bindings = keymap.of([
  ...Object.values<Format>(formats).flatMap(({ key, run }) => (key ? { key, run, preventDefault: true } : [])),
  { key: "Mod-k", run: (view) => !view.state.selection.main.empty && editLink(view) },
  ...[finishLink, leaveStyles, cellBelow, lineAboveHeading, continueBlock].map((run) => ({ key: "Enter", run })),
  { key: "Shift-Enter", run: breakInCell },
  { key: "Backspace", run: deleteMark },
  { key: "Tab", run: nextCell, shift: previousCell },
  { key: "Tab", run: indentItem, shift: outdentItem },
  { key: "Mod-Enter", run: toggleTask() },
  { key: "Alt-Enter", run: followLinkAtCursor },
]);

/** CodeMirror has this way out too, but not when Escape also clears a selection or closes a menu. */
const escapeThenTab = EditorView.domEventObservers({
  keydown: ({ key }, view) => void (key === "Escape" && view.setTabFocusMode(leavingMilliseconds)),
});

/** The search palette has Ctrl+K at all other times. */
const takesLinkKey = EditorView.contentAttributes.of(({ state }) =>
  state.selection.main.empty || state.readOnly ? null : { "data-takes-link-key": "" },
);

export const writingKeys = [Prec.high(bindings), typedMarks, escapeThenTab, takesLinkKey];
