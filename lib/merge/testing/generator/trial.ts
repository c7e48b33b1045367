import { mergedText, mergeText, type Sides } from "../..";
import { Author, seeded } from "./documents";
import { edited } from "./edits";
import { otherHistories, totalSteps, withSharedAdditions } from "./histories";
import { type Part, read, write } from "./model";
import { arranged, fits, truthOf } from "./oracle";

/**
 * - `right`: clean, and what the identities say.
 * - `shorter`: clean and not that, but right for a history of fewer steps that gives the same three texts.
 * - `wrong`: any other clean result.
 * - `undecidable`: a question about independent edits, where another history as short has the same three texts and
 *   another right merge. Any clean result would be wrong for one of the two.
 * - `needless`: any other question about independent edits.
 * - `asked`: any other question.
 */
export type Verdict = "right" | "shorter" | "wrong" | "undecidable" | "needless" | "asked";

export interface Trial {
  sides: Sides;
  verdict: Verdict;
  independent: boolean;
}

type History = [mine: Part, theirs: Part];

/** Merges one generated pair of edits: to one of `pages` if there are any, else to a document made up for it. */
export function trial(seed: number, pages: Part[] = []): Trial {
  const author = new Author(seeded(seed), seed % 2 === 1);
  const base = pages.length ? author.pick(pages) : author.document();
  const [mine, theirs] = [edited(base, author), edited(base, author)];
  const sides = { base: write(base), mine: write(mine), theirs: write(theirs) };
  const { tree, independent } = truthOf(base, mine, theirs);
  const explains = (result: Part, [one, other]: History) => {
    const { tree } = truthOf(base, one, other);
    return !!tree && fits(tree, result);
  };
  /** The histories with these three texts that take at most `most` steps. */
  function histories(most: number): History[] {
    const [ones, others] = [mine, theirs].map((side) => [side, ...otherHistories(base, side)]) as [Part[], Part[]];
    return ones
      .flatMap((one) =>
        others.flatMap((other) => [other, withSharedAdditions(base, one, other)]).map((other): History => [one, other]),
      )
      .filter((history) => totalSteps(base, ...history) <= most);
  }

  function judge(): Verdict {
    const merge = mergeText(sides);
    const result = merge.clean && read(mergedText(merge));
    if (result && explains(result, [mine, theirs])) return "right";
    const steps = totalSteps(base, mine, theirs);
    if (result) return histories(steps - 1).some((history) => explains(result, history)) ? "shorter" : "wrong";
    if (!tree || !independent) return "asked";
    const right = read(write(arranged(tree)));
    const disagrees = (history: History) => {
      const { tree: other } = truthOf(base, ...history);
      return !other || !(fits(other, right) || fits(tree, read(write(arranged(other)))));
    };
    return fits(tree, right) && histories(steps).some(disagrees) ? "undecidable" : "needless";
  }
  return { sides, independent, verdict: judge() };
}
