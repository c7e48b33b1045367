import type { StateCommand } from "@codemirror/state";
import {
  Bold,
  Code,
  FileSymlink,
  Heading1,
  Heading2,
  Heading3,
  Image,
  IndentDecrease,
  IndentIncrease,
  Info,
  Italic,
  Link,
  List,
  ListOrdered,
  ListTodo,
  type LucideIcon,
  Minus,
  SquareCode,
  Strikethrough,
  Table,
  TextQuote,
} from "lucide-react";
import { insertCallout, insertCodeBlock, insertDivider, insertTable, startPageLink } from "@/lib/editor/markup/blocks";
import { command } from "@/lib/editor/markup/command";
import { toggleBold, toggleCode, toggleItalic, toggleStrikethrough } from "@/lib/editor/markup/emphasis";
import { makeHeading, makeList, makeQuote } from "@/lib/editor/markup/line-styles";
import { editLink } from "@/lib/editor/markup/links";
import { indentItem, outdentItem } from "@/lib/editor/markup/list-indent";

/** Something that the toolbar, a key or the `/` menu does. Scripts find the editor by "Title", "Body" and "Save", so no label has those. */
export interface Format {
  label: string;
  icon: LucideIcon;
  run: StateCommand;
  /** For the `/` menu, where `run` would take the format away from a line that has it. */
  set?: StateCommand;
  key?: string;
  /** Other words that find it in the `/` menu. */
  words?: string;
  /** The syntax node that the cursor is in when it is on. */
  node?: string;
  /** What is to be picked once it has run. */
  asksFor?: "page" | "picture";
}

const heading = (level: number, icon: LucideIcon): Format => ({
  label: `Heading ${level}`,
  icon,
  run: makeHeading(level),
  set: makeHeading(level, false),
  key: `Mod-Alt-${level}`,
  words: `h${level}`,
  node: `ATXHeading${level}`,
});

const list = (kind: Parameters<typeof makeList>[0]) => ({ run: makeList(kind), set: makeList(kind, false) });

export const formats = {
  bold: { label: "Bold", icon: Bold, run: toggleBold, key: "Mod-b", node: "StrongEmphasis" },
  italic: { label: "Italic", icon: Italic, run: toggleItalic, key: "Mod-i", node: "Emphasis" },
  strikethrough: {
    label: "Strikethrough",
    icon: Strikethrough,
    run: toggleStrikethrough,
    key: "Mod-Shift-x",
    node: "Strikethrough",
  },
  code: { label: "Inline code", icon: Code, run: toggleCode, key: "Mod-Shift-c", node: "InlineCode" },
  link: { label: "Web link", icon: Link, run: editLink, key: "Mod-Shift-k", words: "url address" },
  heading1: heading(1, Heading1),
  heading2: heading(2, Heading2),
  heading3: heading(3, Heading3),
  bullets: { label: "Bulleted list", icon: List, ...list("bullet"), key: "Mod-Shift-8", node: "BulletList" },
  numbers: {
    label: "Numbered list",
    icon: ListOrdered,
    ...list("number"),
    key: "Mod-Shift-7",
    words: "ordered",
    node: "OrderedList",
  },
  tasks: {
    label: "Checklist",
    icon: ListTodo,
    ...list("task"),
    key: "Mod-Shift-9",
    words: "todo task checkbox",
    node: "Task",
  },
  quote: { label: "Quote", icon: TextQuote, run: makeQuote(), set: makeQuote(false), words: "blockquote" },
  callout: { label: "Callout", icon: Info, run: insertCallout, words: "note alert warning" },
  codeBlock: { label: "Code block", icon: SquareCode, run: insertCodeBlock },
  table: { label: "Table", icon: Table, run: insertTable },
  picture: { label: "Picture", icon: Image, run: command(() => ({})), words: "image photo", asksFor: "picture" },
  page: { label: "Link to a page", icon: FileSymlink, run: startPageLink, words: "wiki", asksFor: "page" },
  divider: { label: "Divider", icon: Minus, run: insertDivider, words: "rule line hr" },
  indent: { label: "Indent", icon: IndentIncrease, run: indentItem, key: "Mod-]" },
  outdent: { label: "Outdent", icon: IndentDecrease, run: outdentItem, key: "Mod-[" },
} satisfies Record<string, Format>;

export const named = (...names: (keyof typeof formats)[]): Format[] => names.map((name) => formats[name]);

export const lineFormats = named("heading1", "heading2", "heading3", "bullets", "numbers", "tasks", "quote");
export const insertions = named("callout", "codeBlock", "table", "picture", "page", "divider");
