import type { SyntaxNode } from "@lezer/common";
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

/** While its address is being typed, nothing is looked up or fetched for a link. */
function targetOf(canvas: Canvas, { from, to }: Span, markdown: string): Target {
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
  for (const line of canvas.linesOf(node)) {
    const start = Math.max(line.from, node.from);
    const html = canvas.textOf({ from: start, to: Math.min(line.to, node.to) });
    for (const { 0: tag, index } of html.matchAll(/<img\s[^<>]*>/gi)) {
      const span = { from: start + index, to: start + index + tag.length };
      const target = targetOf(canvas, span, tag);
      if (target.kind === "picture") canvas.widget(span.to, new Picture(target.href, target.width));
    }
  }
}
