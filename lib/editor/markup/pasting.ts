import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { roomForBlock, withMargin } from "./blocks";
import { nodeAt, prefixOf, type Span } from "./syntax";

/** The change that puts converted Markdown in place of `span`, so that it means there what it meant by itself. */
export function placePasted(state: EditorState, span: Span, markdown: string): Span & { insert: string } {
  const { from, to } = span;
  // After an exclamation mark, a link would be a picture.
  if (markdown.startsWith("[") && /(?<!\\)!$/.test(state.sliceDoc(Math.max(0, from - 2), from))) {
    return placePasted(state, { from: from - 1, to }, `\\!${markdown}`);
  }
  const line = state.doc.lineAt(from);
  if (from < line.to && from > line.from && nodeAt(state, from, /^Table$/)) {
    return { from, to, insert: markdown.replace(/(?<!\\)\|/g, "\\|").replace(/\s*\n\s*/g, "<br>") };
  }
  const prefix = prefixOf(line);
  const opensItem = prefix.marker !== "" && to === line.to && from === line.from + prefix.length;
  // A list that is pasted into an empty item takes the item's place.
  if (opensItem && prefixOf({ text: markdown }).marker) {
    const margin = prefix.quote + prefix.indent;
    return { from: line.from + margin.length, to, insert: withMargin(markdown, margin) };
  }
  const { margin, before, after } = roomForBlock(state, span);
  const isBlock = (text: string) => prefixOf({ text }).length > 0 || /^(?:\||```|---)/.test(text);
  const lastLine = markdown.slice(markdown.lastIndexOf("\n") + 1);
  const insert = (isBlock(markdown) ? before : "") + withMargin(markdown, margin) + (isBlock(lastLine) ? after : "");
  return { from, to, insert };
}

export const awaitPaste = StateEffect.define<Span>();
export const finishPaste = StateEffect.define<null>();

/** Where pastes go that wait for their converter, oldest first. What is typed meanwhile comes after them. */
export const waitingPastes = StateField.define<Span[]>({
  create: () => [],
  update(before, { changes, effects }) {
    const finishes = effects.some((effect) => effect.is(finishPaste));
    const waiting = before.slice(finishes ? 1 : 0).map(({ from, to }) => {
      const end = changes.mapPos(to, finishes ? 1 : -1);
      const start = changes.mapPos(from, 1);
      // Text that has changed since it was selected is not replaced.
      const isIntact = to - from < 2 ? end - start === to - from : !changes.touchesRange(from + 1, to - 1);
      return { from: isIntact ? Math.min(start, end) : end, to: end };
    });
    return [...waiting, ...effects.flatMap((effect) => (effect.is(awaitPaste) ? effect.value : []))];
  },
});
