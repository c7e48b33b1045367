import type { ElementContent } from "hast";
import { eachElement, textOf } from "./nodes";

/** The longest source that is drawn, and how many, and how many characters of them, in one text. */
const limits = {
  code: { longest: 30_000, count: 2000, characters: 500_000 },
  formula: { longest: 5000, count: 2000, characters: 100_000 },
  diagram: { longest: 20_000, count: 50, characters: 200_000 },
};

/** Highlighters take quadratic time over some long lines. */
const longLine = /^.{1000}/m;

export const isHighlightable = (code: string) => code.length <= limits.code.longest && !longLine.test(code);

/** Past the limits, code, formulas and diagrams are shown as they were typed. */
export function limitDrawings(nodes: ElementContent[]) {
  const left = structuredClone(limits);
  eachElement(nodes, (node) => {
    if (!node.facts?.draw) return;
    const limit = left[node.facts.draw === "display-formula" ? "formula" : node.facts.draw];
    const source = textOf(node);
    const fits = limit.count > 0 && source.length <= Math.min(limit.longest, limit.characters);
    if (fits && (node.facts.draw !== "code" || isHighlightable(source))) {
      limit.count--;
      limit.characters -= source.length;
    } else node.facts.draw = undefined;
  });
}
