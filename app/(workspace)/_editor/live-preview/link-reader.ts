import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { definitionOf } from "@/lib/editor/markup/definitions";

/** What the renderer makes of a link or a picture. */
export type Target =
  | { kind: "link"; href: string }
  | { kind: "picture"; href: string; width: string }
  | { kind: "broken"; reason: string }
  | { kind: "pending" | "text" };

export type ReadLink = (markdown: string) => Target;

export const setLinkReader = StateEffect.define<ReadLink>();

/** It is replaced whenever a link may lead elsewhere. */
export const linkReader = StateField.define<ReadLink>({
  create: () => () => ({ kind: "pending" }),
  update: (read, { effects }) => effects.find((effect) => effect.is(setLinkReader))?.value ?? read,
});

/** A link's Markdown, with its definition if it has one. Nothing for brackets that are only text. */
export function markdownOf(state: EditorState, node: SyntaxNode): string | undefined {
  const written = state.sliceDoc(node.from, node.to);
  const [open, close, parenthesis] = node.getChildren("LinkMark");
  if (node.name === "Autolink" || !open || !close || parenthesis) return written;
  const label = node.getChild("LinkLabel");
  const name = (label && state.sliceDoc(label.from + 1, label.to - 1)) || state.sliceDoc(open.to, close.from);
  const definition = definitionOf(state, name);
  return definition && `${written}\n\n${definition}`;
}
