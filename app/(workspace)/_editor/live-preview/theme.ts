import { EditorView } from "@codemirror/view";

const heading = (fontSize: string, paddingTop: string) => ({
  fontSize,
  paddingTop,
  fontWeight: "600",
  lineHeight: "1.4",
});
const behind = { content: '""', position: "absolute", top: "0", bottom: "0", zIndex: "-1" };

const text = {
  "&.cm-plain .cm-content": { fontFamily: "var(--font-mono)", fontSize: "0.9375rem" },
  "&.cm-plain .cm-content span": { fontSize: "inherit" },
  // Not `display: none`, which would take the text out of selections, and leave the cursor no place to be drawn.
  ".cm-hidden": { display: "inline-block", width: "0", whiteSpace: "pre", transform: "scaleX(0)" },
  ".cm-faded": { opacity: "0" },
  ".cm-line.cm-h1": heading("1.625em", "0.5em"),
  ".cm-line.cm-h2": heading("1.375em", "0.5em"),
  ".cm-line.cm-h3": heading("1.125em", "0.4em"),
  ".cm-line:is(.cm-h4, .cm-h5, .cm-h6)": heading("1em", "0.4em"),
  ".cm-struck": { textDecoration: "line-through" },
  ".cm-marked": { background: "var(--color-found)", borderRadius: "2px" },
  ".cm-inline-code": { background: "var(--code-wash)", borderRadius: "4px", padding: "0.15em 0.25em" },
  ".cm-rule": { background: "linear-gradient(var(--color-edge) 0 0) center / 100% 1px no-repeat" },
};

const links = {
  ".cm-address": { color: "var(--color-muted)" },
  ".cm-link": { color: "var(--color-accent)", textDecoration: "underline 1px", textUnderlineOffset: "0.2em" },
  ".cm-link.cm-broken": { color: "var(--color-danger)", textDecorationStyle: "dashed" },
  ".cm-picture": { display: "inline-block", maxWidth: "100%", verticalAlign: "bottom", padding: "2px 0" },
  ".cm-picture img": { display: "block", maxWidth: "100%", height: "auto", borderRadius: "4px" },
  ".cm-picture-missing img": { display: "none" },
  ".cm-picture-missing::after": {
    content: '"Missing picture"',
    color: "var(--color-danger)",
    textDecoration: "underline dashed 1px",
  },
  ".cm-tooltip.cm-link-tip": {
    background: "var(--color-raised)",
    border: "1px solid var(--color-line)",
    borderRadius: "6px",
    boxShadow: "var(--shadow-float)",
    fontSize: "13px",
    maxWidth: "80vw",
    padding: "4px 10px",
    zIndex: "20",
  },
  "@media (pointer: coarse)": { ".cm-tooltip.cm-link-tip": { padding: "12px 14px" } },
  "&:not(.cm-focused) .cm-link-tip": { display: "none" },
};

const nesting = {
  ".cm-line.cm-nested": { paddingInlineStart: "var(--margin)" },
  ".cm-line.cm-hanging": { textIndent: "calc(-1 * var(--margin))" },
  ".cm-hanging span": { textIndent: "0" },
  ".cm-margin": {
    display: "inline-block",
    minWidth: "var(--margin)",
    whiteSpace: "pre",
    textAlign: "end",
    tabSize: "2",
  },
  ".cm-bullet": { position: "relative", WebkitTextFillColor: "transparent" },
  ".cm-bullet::before": {
    content: '""',
    position: "absolute",
    top: "calc(50% - 2px)",
    insetInlineStart: "calc(50% - 6px)",
    border: "2.5px solid var(--color-muted)",
    borderRadius: "50%",
  },
  // The padding is there for a finger.
  ".cm-checkbox": { cursor: "pointer", padding: "6px 2px", paddingInlineStart: "8px", marginInlineStart: "-8px" },
  ".cm-checkbox input": {
    accentColor: "var(--color-accent)",
    cursor: "inherit",
    height: "1rem",
    verticalAlign: "-0.17em",
    width: "1rem",
  },
  ".cm-done": { color: "var(--color-muted)" },
  ".cm-quote": { "--tone": "var(--color-edge)", color: "var(--color-muted)", position: "relative" },
  ".cm-quote::before": {
    ...behind,
    insetInlineStart: "var(--bars-start)",
    width: "calc((var(--bars) - 1) * 1.125rem + 3px)",
    background: "repeating-linear-gradient(90deg, var(--tone) 0 3px, transparent 3px 1.125rem)",
  },
  ".cm-alert": { "--tone": "var(--code-constant)", color: "inherit" },
  ".cm-alert-tip": { "--tone": "var(--color-success)" },
  ".cm-alert-important": { "--tone": "var(--code-name)" },
  ".cm-alert-warning": { "--tone": "var(--color-warning)" },
  ".cm-alert-caution": { "--tone": "var(--color-danger)" },
  ".cm-alert-name": { color: "var(--tone)", fontWeight: "600" },
};

const code = {
  ".cm-line.cm-code": {
    font: "0.875rem/1.6 var(--font-mono)",
    paddingInline: "calc(var(--margin, 0px) + 0.875rem) 0.875rem",
    position: "relative",
  },
  ".cm-code span": { fontSize: "inherit" },
  ".cm-code::after": { ...behind, insetInline: "var(--margin, 0px) 0", background: "var(--code-wash)" },
  ".cm-line.cm-code-first": { paddingTop: "0.25rem" },
  ".cm-line.cm-code-last": { paddingBottom: "0.25rem" },
  ".cm-code-first::after": { borderTopLeftRadius: "8px", borderTopRightRadius: "8px" },
  ".cm-code-last::after": { borderBottomLeftRadius: "8px", borderBottomRightRadius: "8px" },
};

const tables = {
  ".cm-line.cm-table-row": {
    background: "linear-gradient(var(--color-line) 0 0) bottom left / var(--row) 1px no-repeat",
    fontSize: "0.9375rem",
    lineHeight: "1.5",
    whiteSpace: "pre",
  },
  ".cm-line.cm-table-row[dir=rtl]": { backgroundPosition: "bottom right" },
  ".cm-cell": {
    display: "inline-block",
    padding: "0.375rem 0",
    paddingInlineEnd: "0.5rem",
    verticalAlign: "top",
    whiteSpace: "pre-wrap",
    width: "calc(var(--least) + (var(--row) - var(--least) * var(--columns)) * var(--share))",
  },
  ".cm-line.cm-table-rule": { fontSize: "1px", lineHeight: "1px" },
};

export const theme = EditorView.theme({ ...text, ...links, ...nesting, ...code, ...tables });
