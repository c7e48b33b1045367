import { type Input, Parser, TreeFragment } from "@lezer/common";
import type { Span } from "./syntax";

const at = 50_000;
const emptyChange = [{ fromA: at, toA: at, fromB: at, toB: at }];

/**
 * The Markdown parser reuses a run of blocks whole only if that is under a quarter of the text before its fragment. From
 * the top of a long text it would take every block singly, on every key. A cut further down starts a new fragment.
 */
export class LongTextParser extends Parser {
  constructor(private readonly markdown: Parser) {
    super();
  }

  createParse(input: Input, fragments: readonly TreeFragment[], ranges: readonly Span[]) {
    const pieces = input.length > at ? TreeFragment.applyChanges(fragments, emptyChange) : fragments;
    return this.markdown.createParse(input, pieces, ranges);
  }
}
