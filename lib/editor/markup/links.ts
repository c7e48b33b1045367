import type { ChangeSpec, EditorState } from "@codemirror/state";
import { command } from "./command";
import { inlineSpans, widened } from "./inline-spans";
import { isLiteral, nodeAt, type Span, treeUpTo } from "./syntax";

const isAddress = (text: string) => /^(?:https?:\/\/|mailto:|www\.)[^\s<>]+$/i.test(text);

function pairsUp(text: string, open: string, close: string) {
  let depth = 0;
  for (const character of text.replace(/\\./g, "")) {
    if (character === open) depth++;
    else if (character === close && --depth < 0) return false;
  }
  return depth === 0;
}

/** An address as it stands between a link's parentheses. */
export function destinationFor(address: string): string {
  const encoded = address.replace(/^www\./i, "https://$&").replace(/[\s<>|\\]/g, encodeURIComponent);
  return pairsUp(encoded, "(", ")") ? encoded : encoded.replace(/[()]/g, "\\$&");
}

function linkAround(state: EditorState, { from, to }: Span, destination: string): ChangeSpec {
  const text = state.sliceDoc(from, to);
  const brackets = pairsUp(text, "[", "]") ? [] : [...text.matchAll(/(?<!\\)[[\]]/g)];
  // After an exclamation mark, the link would be a picture.
  const exclamation = from > 0 && state.sliceDoc(from - 1, from) === "!" ? [{ from: from - 1, insert: "\\" }] : [];
  return [
    exclamation,
    { from, insert: "[" },
    brackets.map(({ index }) => ({ from: from + index, insert: "\\" })),
    { from: to, insert: `](${destination})` },
  ];
}

function holdsLink(state: EditorState, span: Span) {
  let found = false;
  treeUpTo(state, span.to).iterate({
    ...span,
    enter({ name, from, to, node }) {
      const isLink = name === "Link" ? node.getChildren("LinkMark").length > 2 : /^(?:WikiLink|URL)$/.test(name);
      found ||= isLink && from < span.to && to > span.from;
      return name !== "Image";
    },
  });
  return found;
}

/** Makes a link of the selection, with the cursor where the missing part goes. In a link, it selects the address. */
export const editLink = command((state) => {
  const range = state.selection.main;
  const link = nodeAt(state, range.from, /^(?:Link|Image)$/, range.empty ? 0 : 1);
  const [, , open, close] = link?.getChildren("LinkMark") ?? [];
  if (open && close) return { selection: { anchor: open.to, head: close.from } };
  const [selected] = inlineSpans(state, range);
  if (!selected) {
    if (isLiteral(state, range.head)) return {};
    const changes = state.changes(linkAround(state, { from: range.head, to: range.head }, ""));
    return { changes, selection: { anchor: changes.mapPos(range.head, 1) - "]()".length } };
  }
  const span = widened(state, selected);
  const text = state.sliceDoc(span.from, span.to);
  if (isAddress(text)) {
    return { changes: { ...span, insert: `[](${destinationFor(text)})` }, selection: { anchor: span.from + 1 } };
  }
  if (holdsLink(state, span)) return {};
  const changes = state.changes(linkAround(state, span, ""));
  return { changes, selection: { anchor: changes.mapPos(span.to, 1) - 1 } };
});

/** Applies if `pasted` is an address, and the selection is text on one line that is no link or address itself. */
export const linkSelectionTo = (pasted: string) =>
  command((state) => {
    const range = state.selection.main;
    if (!isAddress(pasted.trim()) || isLiteral(state, range.from) || isLiteral(state, range.to)) return undefined;
    const [selected, another] = inlineSpans(state, range);
    if (!selected || another) return undefined;
    const span = widened(state, selected);
    if (holdsLink(state, span) || nodeAt(state, span.from, /^(?:Image|LinkReference)$/)) return undefined;
    const changes = state.changes(linkAround(state, span, destinationFor(pasted.trim())));
    return { changes, selection: { anchor: changes.mapPos(span.to, 1) } };
  }, "input.paste");
