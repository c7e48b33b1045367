import { Decoration, EditorView } from "@codemirror/view";
import { findFrontMatter } from "@/lib/markdown/front-matter";

const line = Decoration.line({ class: "cm-front-matter" });
const longestBlock = 10_000;

/** CodeMirror's Markdown takes front matter for a heading, since a rule follows it. */
export const frontMatterLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const block = findFrontMatter(doc.sliceString(0, longestBlock));
  const length = block ? doc.lineAt(block.end).number : 0;
  return Decoration.set(Array.from({ length }, (_, index) => line.range(doc.line(index + 1).from)));
});
