import type { Env, StateBlock } from "markdown-it";

export class TooMuchWork extends Error {}

/** What one reading of a text may still cost. */
interface Work {
  left: number;
}

export function spend(env: Env, steps: number) {
  const work = env.work as Work;
  work.left -= steps;
  if (work.left < 0) throw new TooMuchWork();
}

/** A rule in these chains sees every look ahead of quotations and definitions, which crafted text makes quadratic. */
export const everyLook = { alt: ["paragraph", "reference", "blockquote", "list"] };

export const spendOnLine = (state: StateBlock, line: number) =>
  spend(state.env, 1 + (((state.eMarks[line] ?? 0) - (state.bMarks[line] ?? 0)) >> 5));
