import type { SyntaxNode } from "@lezer/common";
import { isInComment } from "@/lib/editor/markup/comments";
import type { Span } from "@/lib/editor/markup/syntax";
import type { Canvas } from "./canvas";
import { linkReader, markdownOf, type Target } from "./link-reader";
import { Picture } from "./widgets";

function labelOf(canvas: Canvas, node: SyntaxNode): Span {
  const [open, close] = node.getChildren("LinkMark");
  if (open && close) return { from: open.to, to: close.from };
  const start = /^!?\[\[(?:[^|]*\|(?!\s*[\dx]*\]))?/.exec(canvas.textOf(node))?.[0].length ?? 0;
  return { from: node.from + start, to: node.to - 2 };
}

/** While its address is being typed, nothing is looked up or fetched for a link. Nor is it in a comment. */
function targetOf(canvas: Canvas, { from, to }: Span, markdown: string): Target {
  if (isInComment(canvas.state, from)) return { kind: "text" };
  const isInside = canvas.isRevealed({ from: from + 1, to: to - 1 });
  if (isInside && !canvas.settledLinks.has(markdown)) return { kind: "pending" };
  canvas.settledLinks.add(markdown);
  return canvas.state.field(linkReader)(markdown);
}

export function drawLink(canvas: Canvas, node: SyntaxNode) {
  const markdown = markdownOf(canvas.state, node);
  if (!markdown) return;
  const target = targetOf(canvas, node, markdown);
  const label = labelOf(canvas, node);
  const isShown = canvas.isRevealed(node);
  if (target.kind === "picture") {
    canvas.widget(node.to, new Picture(target.href, target.width));
    return canvas.mark(node, isShown ? "cm-address" : "cm-hidden");
  }
  if (target.kind === "text") return;
  const style = target.kind === "broken" ? "cm-link cm-broken" : "cm-link";
  if (!canvas.textOf(label).trim()) return canvas.mark(node, style);
  canvas.mark(label, style);
  canvas.mark({ from: node.from, to: label.from }, isShown ? "cm-address" : "cm-hidden");
  canvas.mark({ from: label.to, to: node.to }, isShown ? "cm-address" : "cm-hidden");
}

/** Tags stay in view, with their pictures after them. */
export function drawHtmlPictures(canvas: Canvas, node: SyntaxNode) {
  // Unlike the parser, the renderer starts a code block without a blank line before it.
  const fence = canvas.textOf(node).search(/^[ \t>]*(?:```|~~~)/m);
  const to = fence < 0 ? node.to : node.from + fence;
  for (const line of canvas.linesOf({ from: node.from, to })) {
    const start = Math.max(line.from, node.from);
    const html = canvas.textOf({ from: start, to: Math.min(line.to, to) });
    for (const { 0: tag, index } of html.matchAll(/<img\s[^<>]*>/gi)) {
      const span = { from: start + index, to: start + index + tag.length };
      const target = targetOf(canvas, span, tag);
      if (target.kind === "picture") canvas.widget(span.to, new Picture(target.href, target.width));
    }
  }
}
