import { lastAtMost } from "@/lib/markdown/offsets";
import { findPassage } from "@/lib/search/find-passage";
import { textNodesIn } from "./text-nodes";

const blockOf = (node: Text) => node.parentElement?.closest("h1, h2, h3, h4, h5, h6, p, li, pre, td, th, dt, dd, div");

/** The first place in `root` that has these words, across any formatting. */
export function rangeOf(root: Element, query: string): Range | undefined {
  const nodes = textNodesIn(root);
  const starts: number[] = [];
  let text = "";
  let block: Element | null | undefined;
  for (const node of nodes) {
    if (blockOf(node) !== block) text += "\n";
    block = blockOf(node);
    starts.push(text.length);
    text += node.data;
  }
  const passage = findPassage(text, query);
  if (!passage) return undefined;
  const [from, to] = passage;
  const [first, last] = [lastAtMost(starts, from), lastAtMost(starts, to - 1)];
  const range = new Range();
  range.setStart(nodes[first] as Text, from - (starts[first] ?? 0));
  range.setEnd(nodes[last] as Text, to - (starts[last] ?? 0));
  return range;
}

/** A highlight leaves the elements to React. Browsers that lack highlights select the passage instead. */
export function mark(range: Range | undefined) {
  if (CSS.highlights) {
    if (range) CSS.highlights.set("found", new Highlight(range));
    else CSS.highlights.delete("found");
  } else if (range) {
    getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  }
}
