import MarkdownIt, { type StateBlock } from "markdown-it";
import { allowedTags } from "./tags";
import { everyLook, spendOnLine } from "./work";

/** Stands for a comment that had lines to itself, which parts two lists and is no blank line. A noncharacter. */
export const commentLine = "\uFDD0";

/** Past its own limit of 100, markdown-it would drop the rest of the text. */
const deepest = 90;

type Rule = (state: StateBlock, line: number, end: number, looking: boolean) => boolean;

const startOf = (state: StateBlock, line: number) => (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
const textOf = (state: StateBlock, line: number) => state.src.slice(startOf(state, line), state.eMarks[line]);
const indentOf = (state: StateBlock, line: number) => (state.sCount[line] ?? 0) - state.blkIndent;

const builtIn = (name: string) => new MarkdownIt("zero").enable(name).block.ruler.getRules("")[0] as Rule;
const [htmlBlock, paragraph] = [builtIn("html_block"), builtIn("paragraph")];

const bounds: Rule = (state, line, end, looking) => {
  spendOnLine(state, line);
  return !looking && state.level >= deepest && paragraph(state, line, end, false);
};

const comment: Rule = (state, line, _end, looking) => {
  if (state.src[startOf(state, line)] !== commentLine || textOf(state, line) !== commentLine) return false;
  if (indentOf(state, line) >= 4) return false;
  if (!looking) state.line = line + 1;
  return true;
};

/** A line that opens with a tag that is shown as text is a paragraph like any other. */
const html: Rule = (state, line, end, looking) => {
  if (state.src[startOf(state, line)] !== "<") return false;
  const tag = /^<(?:!--|\/?([a-z][\w-]*))/i.exec(textOf(state, line));
  if (!tag) return false;
  const name = tag[1]?.toLowerCase();
  if (!name || /^(?:pre|script|style|textarea)$/.test(name)) return htmlBlock(state, line, end, looking);
  if (!allowedTags.has(name)) return false;
  if (looking) return htmlBlock(state, line, end, true);
  // Notion writes a callout's Markdown right below the tag.
  if (/^<aside>\s*$/.test(textOf(state, line)) && indentOf(state, line + 1) < 4) {
    return htmlBlock(state, line, line + 1, false);
  }
  // A fence right below `<details>` is meant as one. Otherwise its closing line would open code that never ends.
  let last = line + 1;
  for (; last < end && !state.isEmpty(last) && !/^(?:```|~~~)/.test(textOf(state, last)); last++) {
    spendOnLine(state, last);
  }
  return htmlBlock(state, line, last, false);
};

const math: Rule = (state, line, end, looking) => {
  if (!state.src.startsWith("$$", startOf(state, line)) || indentOf(state, line) >= 4) return false;
  const lines = [textOf(state, line).slice(2)];
  let next = line + 1;
  for (; !lines.at(-1)?.includes("$$"); next++) {
    if (next >= end || state.isEmpty(next) || indentOf(state, next) < 0) return false;
    lines.push(textOf(state, next));
  }
  const content = lines.join("\n").trimEnd();
  const formula = content.slice(0, -2).trim();
  if (content.indexOf("$$") !== content.length - 2 || !formula) return false;
  if (looking) return true;
  Object.assign(state.push("math_block", "", 0), { content: formula, map: [line, next] });
  state.line = next;
  return true;
};

export function blockRules({ block: { ruler } }: InstanceType<typeof MarkdownIt>) {
  const interrupts = { alt: ["paragraph", "reference", "blockquote"] };
  ruler.before("table", "bounds", bounds, everyLook);
  ruler.before("table", "comment", comment, interrupts);
  ruler.after("fence", "math", math, interrupts);
  ruler.at("html_block", html, interrupts);
}
