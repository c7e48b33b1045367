import { Decoration, EditorView } from "@codemirror/view";
import { frontMatterEnd, linesIn } from "@/lib/editor/markup/syntax";

const line = Decoration.line({ class: "cm-front-matter", attributes: { spellcheck: "false" } });
const name = Decoration.mark({ class: "cm-field-name" });
const nameOrFence = /^(?:[^:=]{1,100}(?::(?=\s|$)|=)|(?:---|\+\+\+|\.\.\.)\s*$)/;

/** CodeMirror's Markdown takes front matter for a heading, since a rule follows it. */
export const frontMatterLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const to = frontMatterEnd(doc);
  return Decoration.set(
    (to < 0 ? [] : linesIn(doc, { from: 0, to })).flatMap(({ from, text }) => {
      const length = nameOrFence.exec(text)?.[0].length;
      return length ? [line.range(from), name.range(from, from + length)] : line.range(from);
    }),
  );
});
