import type { StateCommand } from "@codemirror/state";
import { command } from "./command";
import { nodeAt } from "./syntax";

/** Enter in a link that is being made, which a line end would break: on to its address if that is missing, or else out. */
export const finishLink = command((state) => {
  const { head, empty } = state.selection.main;
  const link = empty ? nodeAt(state, head, /^(?:Link|Image)$/) : undefined;
  const [, labelEnd, open, close] = link?.getChildren("LinkMark") ?? [];
  if (!open || !close) return undefined;
  if (head === close.from) return { selection: { anchor: close.to } };
  if (head !== labelEnd?.from) return undefined;
  return { selection: { anchor: open.to === close.from ? open.to : close.to } };
});

const styled = /^(?:Emphasis|StrongEmphasis|Strikethrough|Highlight|InlineCode)$/;

/** Before Enter, steps past the marks that close a style, which would be only text on the next line. The key goes on. */
export const leaveStyles: StateCommand = ({ state, dispatch }) => {
  const { head, empty } = state.selection.main;
  let anchor = head;
  for (let node = nodeAt(state, head, styled); node?.lastChild?.from === anchor; node = nodeAt(state, anchor, styled)) {
    anchor = node.to;
  }
  if (empty && anchor > head) dispatch(state.update({ selection: { anchor } }));
  return false;
};
