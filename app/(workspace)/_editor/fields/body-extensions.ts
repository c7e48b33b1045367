import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { markdownDialect } from "@/lib/editor/markup/language";
import { undoHistory } from "@/lib/editor/text/undo-history";
import { frontMatterLines } from "./front-matter-lines";
import { highlighting } from "./highlighting";
import { lineDirection } from "./line-direction";
import { scriptedSelection } from "./scripted-selection";

const control = {
  background: "var(--color-raised)",
  border: "1px solid var(--color-edge)",
  borderRadius: "6px",
  fontSize: "13px",
};

const theme = EditorView.theme({
  "&": { fontSize: "16px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.7", overflow: "visible" },
  ".cm-content": { padding: "20px 0 30vh", minHeight: "70vh", caretColor: "var(--color-accent) !important" },
  ".cm-line": { padding: "0" },
  ".cm-front-matter, .cm-front-matter span": { font: "0.8125rem/1.8 var(--font-mono)", color: "var(--color-ink)" },
  ".cm-front-matter .cm-field-name, .cm-front-matter .cm-field-name span": { color: "var(--color-muted)" },
  ".cm-placeholder": { color: "var(--color-muted)" },
  ".cm-panels": { background: "var(--color-panel)", color: "inherit", borderColor: "var(--color-line)", zIndex: "10" },
  ".cm-button, .cm-textfield": control,
  ".cm-searchMatch": { background: "var(--color-warning-soft)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--color-warning)" },
});

export const writable = placeholder("Write in Markdown…");
export const locked = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];

export const bodyExtensions = [
  undoHistory,
  // The browser's own find cannot see lines that are out of view.
  search({ top: true }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  markdownDialect,
  highlighting,
  EditorView.lineWrapping,
  lineDirection,
  frontMatterLines,
  scriptedSelection,
  EditorView.contentAttributes.of({
    "aria-label": "Body",
    spellcheck: "true",
    autocapitalize: "sentences",
    tabindex: "0",
  }),
  theme,
];
