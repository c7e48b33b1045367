import type { SyntaxNode } from "@lezer/common";
import type { Span } from "@/lib/editor/markup/syntax";
import type { Canvas } from "./canvas";
import { drawHtmlPictures, drawLink } from "./link-marks";
import { drawTable } from "./table-grid";

type Draw = (canvas: Canvas, node: SyntaxNode) => void;

const paired =
  (style?: string): Draw =>
  (canvas, node) => {
    if (style) canvas.mark(node, style);
    if (canvas.isRevealed(node) || !node.firstChild || !node.lastChild) return;
    canvas.hide(node.firstChild);
    canvas.hide(node.lastChild);
  };

const heading: Draw = (canvas, node) => {
  const lines = canvas.linesOf(node);
  const isUnderlined = node.name.startsWith("Setext");
  // A lone dash below a line is most likely a list that is being started.
  if (isUnderlined && canvas.isRevealed(node) && lines.at(-1)?.text.trim() === "-") return;
  for (const line of lines) if (!isUnderlined || line.to < node.to) canvas.line(line, `cm-h${node.name.at(-1)}`);
  const [open, close] = node.getChildren("HeaderMark");
  const hasText = open && /[^#\s]/.test(canvas.textOf(node));
  if (!hasText || canvas.isRevealed(node)) return;
  canvas.hide({ from: open.from, to: Math.min(node.to, open.to + 1) });
  if (close) canvas.hide(close);
};

const code = (canvas: Canvas, node: Span) => {
  for (const line of canvas.linesOf(node)) {
    const edges = `${line.from <= node.from ? " cm-code-first" : ""}${line.to >= node.to ? " cm-code-last" : ""}`;
    canvas.line(line, `cm-code${edges}`, { spellcheck: "false" });
  }
};

const fencedCode: Draw = (canvas, node) => {
  code(canvas, node);
  const [open, info, close] = [node.firstChild, node.getChild("CodeInfo"), node.lastChild];
  if (info) canvas.mark(info, "cm-address");
  if (canvas.isRevealed(node)) return;
  if (open) canvas.hide(open);
  if (close?.name === "CodeMark" && close.from !== open?.from) canvas.hide(close);
};

export function drawFrontMatter(canvas: Canvas, block: Span) {
  code(canvas, block);
  if (canvas.isRevealed(block)) return;
  for (const line of canvas.linesOf(block)) if (/^(?:---|\+\+\+|\.\.\.)\s*$/.test(line.text)) canvas.hide(line);
}

const rule: Draw = (canvas, node) => {
  if (canvas.isRevealed(node)) return;
  canvas.line(canvas.state.doc.lineAt(node.from), "cm-rule");
  canvas.hide(node);
};

const address: Draw = (canvas, node) => {
  if (!/^(?:Link|Image|Autolink)$/.test(node.parent?.name ?? "")) canvas.mark(node, "cm-link");
};

const headings = (draw: Draw) =>
  Object.fromEntries(
    ["ATX", "Setext"].flatMap((kind) => [1, 2, 3, 4, 5, 6].map((level) => [`${kind}Heading${level}`, draw])),
  );

/** How each kind of node is drawn. */
export const formatted: Record<string, Draw> = {
  ...headings(heading),
  Emphasis: paired(),
  StrongEmphasis: paired(),
  Strikethrough: paired(),
  // The parser's name for text between single tildes.
  Subscript: paired("cm-struck"),
  Highlight: paired("cm-marked"),
  InlineCode: paired("cm-inline-code"),
  Escape: (canvas, node) => canvas.isRevealed(node) || canvas.hide({ from: node.from, to: node.from + 1 }),
  Link: drawLink,
  Image: drawLink,
  WikiLink: drawLink,
  Autolink: drawLink,
  URL: address,
  HTMLTag: drawHtmlPictures,
  HTMLBlock: drawHtmlPictures,
  FencedCode: fencedCode,
  CodeBlock: code,
  HorizontalRule: rule,
  Table: drawTable,
};

/** Plain source hides and adds nothing. */
export const plain: Record<string, Draw> = {
  URL: (canvas, node) => canvas.mark(node, "cm-address"),
  WikiLink: (canvas, node) => canvas.mark(node, "cm-address"),
};
