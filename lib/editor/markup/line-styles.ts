import type { ChangeSpec, EditorState, Line } from "@codemirror/state";
import { command } from "./command";
import { isInCodeBlock, linesIn, nodeAt, prefixOf } from "./syntax";

type Prefix = ReturnType<typeof prefixOf>;

interface LineStyle {
  has(prefix: Prefix): boolean;
  /** What follows the indentation on the `nth` line that takes the style. */
  add(prefix: Prefix, nth: number): string;
  remove(prefix: Prefix): string;
}

const isBlank = (line: Line | undefined) => !line || !/[^\s>]/.test(line.text);
const lineAfter = ({ doc }: EditorState, { number }: Line) => (number < doc.lines ? doc.line(number + 1) : undefined);

const editLines = (edit: (state: EditorState, lines: Line[]) => ChangeSpec) =>
  command((state) => {
    const changes = state.changes(edit(state, linesIn(state.doc, state.selection.main)));
    return { changes, selection: state.selection.map(changes, 1) };
  });

/** What an item holds follows its text when its marker gets wider or narrower. */
function shifted(line: Line, by: number): ChangeSpec {
  const spaces = /^((?:> ?)*)( *)(?=\S)/.exec(line.text);
  const [from, room] = [line.from + (spaces?.[1]?.length ?? 0), spaces?.[2]?.length ?? 0];
  if (room === 0) return [];
  return by > 0 ? { from, insert: " ".repeat(by) } : { from, to: from + Math.min(room, -by) };
}

const restyle = (style: LineStyle, toggles: boolean) =>
  editLines((state, selected) => {
    const lines = selected.filter(
      (line) =>
        (selected.length === 1 || !isBlank(line)) &&
        !isInCodeBlock(state, line.to) &&
        !nodeAt(state, line.to, /^Table$/, -1),
    );
    const removes = toggles && lines.every((line) => style.has(prefixOf(line)));
    const counts = new Map<string, number>();
    const shifts = new Map<number, number>();
    const marks = lines.map((line) => {
      const prefix = prefixOf(line);
      const { quote, indent, marker, task, heading } = prefix;
      const nth = counts.get(indent) ?? 0;
      for (const deeper of counts.keys()) if (deeper.length > indent.length) counts.delete(deeper);
      counts.set(indent, nth + 1);
      const insert = removes ? style.remove(prefix) : style.add(prefix, nth);
      const from = line.from + quote.length + indent.length;
      const item = marker && nodeAt(state, from, /^ListItem$/, 1);
      const shift = prefixOf({ text: insert }).marker.length - marker.length;
      for (const { number } of item ? linesIn(state.doc, item).slice(1) : [])
        shifts.set(number, (shifts.get(number) ?? 0) + shift);
      return insert === marker + task + heading ? [] : { from, to: line.from + prefix.length, insert };
    });
    return [[...shifts].map(([number, shift]) => shifted(state.doc.line(number), shift)), marks];
  });

const heading = (level: number): LineStyle => ({
  has: (prefix) => prefix.heading.trim().length === level,
  add: ({ marker }) => `${marker}${"#".repeat(level)} `,
  remove: ({ marker }) => marker,
});

const isNumber = (marker: string) => /^\d/.test(marker);
const remove = ({ heading }: Prefix) => heading;

const lists = {
  bullet: {
    has: ({ marker, task }) => marker !== "" && !isNumber(marker) && !task,
    add: ({ marker, heading }) => (marker && !isNumber(marker) ? marker : "- ") + heading,
    remove,
  },
  number: {
    has: ({ marker }) => isNumber(marker),
    add: ({ task, heading }, nth) => `${nth + 1}. ${task}${heading}`,
    remove,
  },
  task: { has: ({ task }) => task !== "", add: ({ marker, task }) => (marker || "- ") + (task || "[ ] "), remove },
} satisfies Record<string, LineStyle>;

/** Each of these takes its style away from lines that all have it, unless `toggles` is false. */
export const makeHeading = (level: number, toggles = true) => restyle(heading(level), toggles);
export const makeList = (kind: keyof typeof lists, toggles = true) => restyle(lists[kind], toggles);

export const makeQuote = (toggles = true) =>
  editLines((state, lines) => {
    const [first, last] = [lines[0], lines.at(-1)] as [Line, Line];
    if (toggles && prefixOf(first).quote && lines.every((line) => prefixOf(line).quote || isBlank(line))) {
      return lines.flatMap(({ text, from }) => {
        const mark = /> ?/.exec(text);
        return mark ? { from: from + mark.index, to: from + mark.index + mark[0].length } : [];
      });
    }
    const marks = lines.map((line) => ({ from: line.from, insert: line.text === "" && lines.length > 1 ? ">" : "> " }));
    // A line straight after a quote would belong to it.
    const next = lineAfter(state, last);
    return next && !isBlank(next) && !prefixOf(next).quote ? [marks, { from: next.from, insert: "\n" }] : marks;
  });

function tickOf(state: EditorState, line: Line): ChangeSpec | undefined {
  const task = nodeAt(state, line.to, /^Task$/, -1);
  if (!task || task.from < line.from) return undefined;
  const from = task.from + 1;
  return { from, to: from + 1, insert: state.sliceDoc(from, from + 1) === " " ? "x" : " " };
}

/** Ticks or clears the task on the line of `position`, or else those that are selected. */
export const toggleTask = (position?: number) =>
  command((state) => {
    const range = position === undefined ? state.selection.main : { from: position, to: position };
    const changes = linesIn(state.doc, range).flatMap((line) => tickOf(state, line) ?? []);
    return changes.length > 0 ? { changes, scrollIntoView: position === undefined } : undefined;
  });
