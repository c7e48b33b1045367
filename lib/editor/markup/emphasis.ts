import { type ChangeSpec, EditorSelection, type EditorState, type TransactionSpec } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { command } from "./command";
import { inlineSpans, trimmed, widened } from "./inline-spans";
import { isLiteral, nodeAt, type Span, treeUpTo } from "./syntax";

interface Style {
  node: RegExp;
  mark: string;
}

const marksOf = (node: SyntaxNode) => [node.firstChild, node.lastChild] as [SyntaxNode, SyntaxNode];
const removal = ({ from, to }: Span) => ({ from, to });

function wrap(state: EditorState, { from, to }: Span, mark: string): ChangeSpec {
  let [open, close] = [mark, mark];
  const text = state.sliceDoc(from, to);
  if (mark === "`" && text.includes("`")) {
    while (text.includes(open)) open += "`";
    [open, close] = [`${open} `, ` ${open}`];
  }
  return [
    { from, insert: open },
    { from: to, insert: close },
  ];
}

/** Takes a node's marks away from `span`, and leaves them on the rest of its text. */
function unwrap(state: EditorState, node: SyntaxNode, span: Span, mark: string): ChangeSpec {
  const [open, close] = marksOf(node);
  const rest = [
    { from: open.to, to: span.from },
    { from: span.to, to: close.from },
  ]
    .filter(({ from, to }) => from < to && /[^\s*_~=]/.test(state.sliceDoc(from, to)))
    .flatMap((part) => inlineSpans(state, part));
  return [
    removal(open),
    removal(close),
    rest.map((part) => wrap(state, mark === "`" ? part : flanked(state, part), mark)),
  ];
}

/** A mark between a letter and punctuation is only text, so such punctuation stays outside. */
function flanked(state: EditorState, span: Span): Span {
  const isLetter = (at: number) => /(?=[\0-\u2fff])[\p{L}\p{N}]/u.test(state.sliceDoc(Math.max(at, 0), at + 1));
  const text = state.sliceDoc(span.from, span.to);
  const from = span.from + (isLetter(span.from - 1) ? (/^[,.;:!?'’"”)/-]+/.exec(text)?.[0].length ?? 0) : 0);
  const to = span.to - (isLetter(span.to) ? (/[,.;:!?'’"“(/-]{1,9}$/.exec(text)?.[0].length ?? 0) : 0);
  const inner = from < to ? trimmed(state, { from, to }) : span;
  return inner.from < inner.to ? inner : span;
}

function toggleSpans(state: EditorState, spans: Span[], style: Style): ChangeSpec {
  const around = ({ from, to }: Span) => {
    const node = nodeAt(state, from, style.node, 1) ?? nodeAt(state, (from + to) >> 1, style.node);
    const outside = node && state.sliceDoc(from, Math.max(from, node.from)) + state.sliceDoc(Math.min(to, node.to), to);
    return node && /^[*_~=]*$/.test(outside ?? "") ? node : undefined;
  };
  const bare = spans.filter((span) => !around(span));
  if (bare.length === 0) {
    const covered = new Map<number, { node: SyntaxNode; span: Span }>();
    for (const span of spans) {
      const node = around(span) as SyntaxNode;
      covered.set(node.from, { node, span: { from: covered.get(node.from)?.span.from ?? span.from, to: span.to } });
    }
    return [...covered.values()].map(({ node, span }) => unwrap(state, node, span, style.mark));
  }
  return joined(bare.map((span) => widened(state, style.mark === "`" ? span : flanked(state, span)))).map((span) => {
    const inner: SyntaxNode[] = [];
    treeUpTo(state, span.to).iterate({
      ...span,
      enter: ({ name, node }) => void (style.node.test(name) && inner.push(node)),
    });
    const from = Math.min(span.from, inner[0]?.from ?? span.from);
    const to = Math.max(span.to, inner.at(-1)?.to ?? span.to);
    return [inner.flatMap(marksOf).map(removal), wrap(state, { from, to }, style.mark)];
  });
}

function joined(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans) {
    const last = result.at(-1);
    if (last && last.to >= span.from) last.to = Math.max(last.to, span.to);
    else result.push(span);
  }
  return result;
}

function toggleAtCursor(state: EditorState, at: number, style: Style): TransactionSpec {
  const { mark } = style;
  const line = state.doc.lineAt(at);
  const [before, after] = [state.sliceDoc(line.from, at), state.sliceDoc(at, line.to)];
  const runOf = (characters: string[]) => [...characters, ""].findIndex((character) => character !== mark[0]);
  const [left, right] = [runOf([...before.slice(-4)].reverse()), runOf([...after.slice(0, 4)])];
  const holdsMark = (run: number) => (mark === "*" ? run % 2 === 1 : run >= mark.length);
  const node = nodeAt(state, at, style.node);
  if (!node && holdsMark(Math.min(left, right))) return { changes: { from: at - mark.length, to: at + mark.length } };

  // The second press after typing ends the style. A space before the closing mark would undo it, and goes after.
  if (node && /^[*_~]*$/.test(state.sliceDoc(at, marksOf(node)[1].from))) {
    return { selection: { anchor: right >= mark.length ? at + mark.length : node.to } };
  }
  const spaces = before.length - before.trimEnd().length;
  const isClosing = holdsMark(right) && !/^[\p{L}\p{N}]/u.test(after.slice(right)) && before.includes(mark);
  if (!node && spaces > 0 && isClosing) {
    const changes = [
      { from: at - spaces, to: at },
      { from: at + right, insert: before.slice(-spaces) },
    ];
    return { changes, selection: { anchor: at + right } };
  }
  if (node) return { changes: marksOf(node).map(removal) };
  if (isLiteral(state, at)) return {};
  const word = state.wordAt(at);
  if (word && word.from < at && at < word.to) return { changes: wrap(state, word, mark) };
  return { changes: { from: at, insert: mark + mark }, selection: { anchor: at + mark.length } };
}

const toggle = (style: Style) =>
  command((state) => {
    const range = state.selection.main;
    if (range.empty) return toggleAtCursor(state, range.head, style);
    const spans = inlineSpans(state, range);
    const [first, last] = [spans[0], spans.at(-1)];
    if (!first || !last) return {};
    const changes = state.changes(toggleSpans(state, spans, style));
    const [from, to] = [changes.mapPos(first.from, 1), changes.mapPos(last.to, -1)];
    return {
      changes,
      selection: range.head < range.anchor ? EditorSelection.range(to, from) : EditorSelection.range(from, to),
    };
  });

export const toggleBold = toggle({ node: /^StrongEmphasis$/, mark: "**" });
export const toggleItalic = toggle({ node: /^Emphasis$/, mark: "*" });
export const toggleStrikethrough = toggle({ node: /^Strikethrough$/, mark: "~~" });
export const toggleCode = toggle({ node: /^InlineCode$/, mark: "`" });
