import { mergedText, mergeText, type Sides } from "../..";
import { Author, seeded } from "./documents";
import { edited } from "./edits";
import { otherHistories, totalSteps, withSharedAdditions } from "./histories";
import { type Part, read, write } from "./model";
import { fits, truthOf } from "./oracle";

/**
 * - `right`: clean, and what the identities say.
 * - `shorter`: clean and not that, but right for a history of fewer steps that gives the same three texts.
 * - `wrong`: any other clean result.
 * - `needless`: a question, though the edits were independent.
 * - `asked`: any other question.
 */
export type Verdict = "right" | "shorter" | "wrong" | "needless" | "asked";

export interface Trial {
  sides: Sides;
  verdict: Verdict;
  independent: boolean;
}

/** Merges one generated pair of edits: to one of `pages` if there are any, else to a document made up for it. */
export function trial(seed: number, pages: Part[] = []): Trial {
  const author = new Author(seeded(seed), seed % 2 === 1);
  const base = pages.length ? author.pick(pages) : author.document();
  const [mine, theirs] = [edited(base, author), edited(base, author)];
  const sides = { base: write(base), mine: write(mine), theirs: write(theirs) };
  const { independent } = truthOf(base, mine, theirs);
  const merge = mergeText(sides);
  if (!merge.clean) return { sides, independent, verdict: independent ? "needless" : "asked" };

  const result = read(mergedText(merge));
  const explains = (one: Part, other: Part) => {
    const { tree } = truthOf(base, one, other);
    return !!tree && fits(tree, result);
  };
  if (explains(mine, theirs)) return { sides, independent, verdict: "right" };
  const [ones, others] = [mine, theirs].map((side) => [side, ...otherHistories(base, side)]) as [Part[], Part[]];
  const steps = totalSteps(base, mine, theirs);
  const isShorter = ones.some((one) =>
    others
      .flatMap((other) => [other, withSharedAdditions(base, one, other)])
      .some((other) => totalSteps(base, one, other) < steps && explains(one, other)),
  );
  return { sides, independent, verdict: isShorter ? "shorter" : "wrong" };
}
