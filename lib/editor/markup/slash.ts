import type { EditorState } from "@codemirror/state";
import { isLiteral, nodeAt } from "./syntax";

/** Where the `/` is that asks for the menu: one that starts a word, and is followed by a name at most. */
export function slashBefore(state: EditorState, position: number): number | undefined {
  const line = state.doc.lineAt(position);
  const before = state.sliceDoc(line.from, position);
  const from = line.from + before.lastIndexOf("/");
  if (
    from < line.from ||
    !/^\s?\/(?:[a-z][a-z\d ]{0,19})?$/i.test(state.sliceDoc(Math.max(line.from, from - 1), position))
  ) {
    return undefined;
  }
  const lead = state.sliceDoc(line.from, from);
  const isInsideWord = /^\S/.test(state.sliceDoc(position, position + 1)) || lead.endsWith("/");
  // Code and links that are still being typed are not in the tree.
  const isInOpenMarkup = lead.split("`").length % 2 === 0 || /\[\[[^\]]*$|\]\([^)]*$|^\s*\[[^\]]+\]:/.test(lead);
  if (isInsideWord || isInOpenMarkup || isLiteral(state, position)) return undefined;
  return nodeAt(state, position, /^(?:Table|HTMLBlock)$/, -1) ? undefined : from;
}
