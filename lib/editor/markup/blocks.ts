import type { EditorState, Line } from "@codemirror/state";
import { command } from "./command";
import { continuationOf, isInCodeBlock, linesIn, nodeAt, prefixOf, type Span } from "./syntax";

const hasText = (text: string) => /[^\s>]/.test(text);

/** The line ends that set a block which replaces `span` apart from its neighbours, and what opens each of its lines. */
export function roomForBlock({ doc }: EditorState, { from, to }: Span) {
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const prefix = prefixOf(first);
  const margin = continuationOf(first);
  const [oneLine, blankLine] = [`\n${margin}`, `\n${margin.trimEnd()}\n${margin}`];
  const followsText = from > first.from + prefix.length - prefix.heading.length;
  const isBelowText = !prefix.marker && first.number > 1 && hasText(doc.line(first.number - 1).text);
  const next = last.number < doc.lines ? doc.line(last.number + 1) : undefined;
  const isAboveText = next && hasText(next.text) && !(prefix.marker && prefixOf(next).marker);
  return {
    margin,
    before: followsText ? blankLine : isBelowText ? oneLine : "",
    after: doc.sliceString(to, last.to).trim() ? blankLine : isAboveText ? oneLine.trimEnd() || "\n" : "",
  };
}

export const withMargin = (text: string, margin: string) =>
  text.replace(/\n(?=(\n)?)/g, (_, isBlank) => `\n${isBlank ? margin.trimEnd() : margin}`);

/** Adds a block below the cursor's text. It is `head + selected + tail`, and `selected` is there to be typed over. */
const insertBlock = (head: string, selected = "", tail = "") =>
  command((state) => {
    const { head: cursor } = state.selection.main;
    if (isInCodeBlock(state, cursor)) return {};
    const line = state.doc.lineAt(cursor);
    const from = nodeAt(state, line.to, /^Table$/, -1)?.to ?? line.to;
    const { margin, before, after } = roomForBlock(state, { from, to: from });
    const start = before + withMargin(head, margin);
    const anchor = from + start.length;
    // Enter does not leave code, so there must be a line below it to go on to.
    const end = tail.endsWith("```") && from === state.doc.length ? "\n" : after;
    return {
      changes: { from, insert: start + selected + withMargin(tail, margin) + end },
      selection: { anchor, head: anchor + selected.length },
    };
  });

export const insertDivider = insertBlock("---\n\n");
export const insertTable = insertBlock(
  "| ",
  "Column 1",
  " | Column 2 |\n| -------- | -------- |\n|          |          |",
);

/** Puts lines of its own around the selected ones, each of which gets `mark`. With no text there, `insert` runs. */
const surround = (edges: (text: string) => [string, string], mark: string, insert: ReturnType<typeof command>) => {
  const wrap = command((state) => {
    const range = state.selection.main;
    if (range.empty || isInCodeBlock(state, range.from)) return undefined;
    const lines = linesIn(state.doc, range);
    const [{ from }, { to }] = [lines[0], lines.at(-1)] as [Line, Line];
    const [open, close] = edges(state.sliceDoc(from, to));
    const endsQuote = mark && hasText(state.sliceDoc(to + 1, to + 2));
    const changes = state.changes([
      { from, insert: open },
      lines.map((line) => ({ from: line.from, insert: mark })),
      { from: to, insert: endsQuote ? "\n" : close },
    ]);
    return { changes, selection: { anchor: changes.mapPos(from, 1), head: changes.mapPos(to, -1) } };
  });
  return (target: Parameters<typeof insert>[0]) => wrap(target) || insert(target);
};

export function fenceFor(code: string): string {
  let fence = "```";
  while (code.includes(fence)) fence += "`";
  return fence;
}

export const insertCodeBlock = surround(
  (code) => [`${fenceFor(code)}\n`, `\n${fenceFor(code)}`],
  "",
  insertBlock("```\n", "", "\n```"),
);

export const insertCallout = surround(() => ["> [!NOTE]\n", ""], "> ", insertBlock("> [!NOTE]\n> "));

/** Leaves the cursor where pages are offered. */
export const startPageLink = command((state) => {
  const { from, to } = state.selection.main;
  const end = Math.min(to, state.doc.lineAt(from).to);
  const changes = [
    { from, insert: "[[" },
    { from: end, insert: "]]" },
  ];
  return { changes, selection: { anchor: end + 2 } };
});
