import { findUncovered } from "./check/answers";
import { findFaults } from "./check/check";
import { splitTail } from "./line-ends";
import type { Context } from "./merge/clashes";
import { mergeTrees } from "./merge/merge-trees";
import type { Answer } from "./merge/placement";
import { parse } from "./parse/parse";
import { cleanChunks, textOf, toChunks } from "./render/chunks";
import { type Piece, render } from "./render/render";
import { mapSides, mergeLayout, otherSide, VERSIONS, whoChanged } from "./sides";
import type { Chunk, Side, Sides } from "./types";

const MOST_WIDENINGS = 3;

/** Puts the document's own ending in place of the line feed that every tree ends with. */
function withEnding(pieces: Piece[], endings: Sides): Piece[] {
  const index = pieces.findLastIndex(({ text }) => text);
  const last = pieces[index];
  if (!last) return pieces;
  const ending = mergeLayout(endings);
  const ended = ending
    ? pieces
    : pieces.map((piece, at) => (at === index ? { ...last, text: splitTail(last.text)[0] } : piece));
  return [
    ...ended,
    { text: ending.slice(1), from: whoChanged(endings) ?? "both", source: endings, part: 0, dispute: undefined },
  ];
}

/**
 * Merges three texts whose lines end in line feeds: parse, match, merge, render, check. Additions at one spot come
 * with those of `first` first. Where there is no such merge, it gives the reason.
 */
export function mergeBodies(texts: Sides, first: Side): Chunk[] | "too-large" | "unsafe" {
  const parts = mapSides(texts, (text) => splitTail(text));
  const endings = mapSides(parts, ([body, ending]) => (body ? ending : parts.base[1]));
  const { trees, parseMerged } = parse(mapSides(parts, ([body]) => body && `${body}\n`));
  const { base, mine, theirs } = trees;
  if (!base || !mine || !theirs) return "too-large";
  const merge = mergeTrees({ base, mine, theirs });
  if (!merge) return "too-large";

  const pieces = (answer: Answer, order = first) => withEnding(render(merge, answer, order).pieces, endings);
  /** Gives nothing if every answer leads to the same text. */
  const ask = (): Chunk[] | "unsafe" | undefined => {
    for (let widenings = 0; widenings <= MOST_WIDENINGS; widenings++) {
      const [mine, theirs] = [pieces("mine"), pieces("theirs")];
      if (textOf(mine) === textOf(theirs)) return widenings ? "unsafe" : undefined;
      const answers = { mine, theirs, both: pieces("both") };
      const uncovered = findUncovered(merge.nodes, answers);
      if (!uncovered.length) return toChunks({ ...answers, base: pieces("base") });
      merge.disputes.askWhole(uncovered, { reason: "unsafe" });
    }
    return "unsafe";
  };
  if (hasQuestions(merge)) {
    const reversed = (answer: Answer) => textOf(pieces(answer, otherSide(first)));
    const asked = ask() ?? (reversed("mine") !== reversed("theirs") && "unsafe");
    if (asked) return asked;
  }

  // Both orders are checked, so that whether a merge is clean does not depend on who saved first.
  const results = (merge.placement.hasTies ? [first, otherSide(first)] : [first]).map((order) =>
    render(merge, "mine", order),
  );
  for (const result of results) {
    const merged = parseMerged(textOf(result.pieces));
    if (!merged) return "too-large";
    const faults = findFaults(merge.nodes, merged, result.outline);
    if (!faults) continue;
    merge.disputes.askWhole(faults, { reason: "unsafe" });
    return ask() ?? "unsafe";
  }
  return cleanChunks(withEnding(results[0]?.pieces ?? [], endings));
}

const hasQuestions = ({ nodes }: Context) =>
  VERSIONS.some((version) => nodes[version].some(({ match }) => match.dispute || match.wording));
