import { syntaxTree } from "@codemirror/language";
import type { Line } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { closest, prefixOf } from "@/lib/editor/markup/syntax";
import { alertKindOf, alertMark } from "@/lib/markdown/tree/alerts";
import type { Canvas } from "./canvas";
import { Checkbox } from "./widgets";

const steps: Record<string, number> = { Blockquote: 1.125, ListItem: 1.75 };

function drawMarker(canvas: Canvas, mark: SyntaxNode) {
  const isBullet = mark.parent?.parent?.name === "BulletList";
  const task = mark.nextSibling?.getChild("TaskMarker");
  if (!task) return void (isBullet && !canvas.isRevealed(mark) && canvas.mark(mark, "cm-bullet"));
  const isDone = canvas.textOf(task) !== "[ ]";
  if (isDone) canvas.mark({ from: task.to + 1, to: task.parent?.to ?? 0 }, "cm-done");
  if (canvas.isRevealed({ from: mark.from, to: task.to })) return;
  canvas.hide({ from: isBullet ? mark.from : task.from, to: task.to });
  canvas.widget(task.to, new Checkbox(isDone, canvas.state.readOnly));
}

function drawQuote(canvas: Canvas, line: Line, containers: SyntaxNode[]) {
  const first = containers.findIndex(({ name }) => name === "Blockquote");
  const quote = containers[first];
  if (!quote) return;
  const from = quote.from + (/^> ?/.exec(canvas.textOf({ from: quote.from, to: quote.from + 2 }))?.[0].length ?? 0);
  const [alert, name = ""] = alertMark.exec(canvas.textOf({ from, to: canvas.state.doc.lineAt(from).to })) ?? [];
  const depth = containers.filter((node) => node.name === "Blockquote").length;
  const style = `--bars: ${depth}; --bars-start: ${first * (steps.ListItem as number)}rem`;
  canvas.line(line, alert ? `cm-quote cm-alert cm-alert-${alertKindOf(name)}` : "cm-quote", { style });
  if (!alert || line.from > from) return;
  canvas.mark({ from, to: line.to }, "cm-alert-name");
  if (canvas.isRevealed(line)) return;
  const hasTitle = from + alert.length < line.to;
  canvas.hide({ from, to: from + (hasTitle ? alert.length : 2) });
  if (!hasTitle) canvas.hide({ from: from + 2 + name.length, to: line.to });
}

/** Puts the marks of a line's quotes and lists in a margin, so that wrapped lines start under the text. */
export function drawPrefix(canvas: Canvas, line: Line) {
  const tree = syntaxTree(canvas.state);
  const last = tree.resolveInner(line.from + line.text.trimEnd().length, -1);
  const containers: SyntaxNode[] = [];
  for (let node: SyntaxNode | null = last; node; node = node.parent) if (steps[node.name]) containers.unshift(node);
  if (containers.length === 0) return;
  drawQuote(canvas, line, containers);

  const { quote, indent, marker, task } = prefixOf(line);
  const mark = tree.resolveInner(line.from + quote.length + indent.length, 1);
  const hasMarker = marker !== "" && mark.name === "ListMark";
  if (hasMarker) drawMarker(canvas, mark);
  const code = closest(last, /^(?:FencedCode|CodeBlock)$/);
  // Past the fence's own indentation, the spaces are the code's.
  const codeColumn = code ? code.from - canvas.state.doc.lineAt(code.from).from : line.length;
  const length = Math.max(quote.length, Math.min(codeColumn, quote.length + indent.length));
  const to = line.from + length + (hasMarker ? marker.length + task.length : 0);
  if (!canvas.isRevealed({ from: line.from, to: line.from + quote.trimEnd().length })) {
    canvas.mark({ from: line.from, to: line.from + quote.trimEnd().length }, "cm-faded");
  }
  const width = containers.reduce((sum, { name }) => sum + (steps[name] as number), 0);
  canvas.line(line, to > line.from ? "cm-nested cm-hanging" : "cm-nested", { style: `--margin: ${width}rem` });
  canvas.box({ from: line.from, to }, "cm-margin", "");
}
