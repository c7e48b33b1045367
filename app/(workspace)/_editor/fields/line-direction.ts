import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const rightToLeft = Decoration.line({ attributes: { dir: "rtl" } });

/** The first letter decides, as with `dir="auto"`, but not the `x` of a ticked task. */
const opensRightToLeft =
  /^(?:\[x\]|\P{L})*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/iu;

function directions({ state: { doc }, viewport }: EditorView) {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(at);
    if (opensRightToLeft.test(text.slice(0, 200))) lines.add(from, from, rightToLeft);
    at = to + 1;
  }
  return lines.finish();
}

/** Each line takes the direction of its own text, and the arrow keys follow it. */
export const lineDirection = [EditorView.perLineTextDirection.of(true), EditorView.decorations.of(directions)];
