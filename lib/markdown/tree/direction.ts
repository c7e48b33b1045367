import type { ElementContent } from "hast";
import { isBlank, isElement } from "./nodes";

const blocks = /^(?:p|h[1-6]|[ou]l|li|blockquote|table|d[ltd]|details|summary|figcaption|aside|div)$/;

/**
 * Lets each block take the direction of its own text. `dir="auto"` does not look into a child that has a `dir`, so the
 * block that opens another has none, and decides for both.
 */
export function setDirections(nodes: ElementContent[], opensAuto = false) {
  let isFirst = opensAuto;
  for (const node of nodes) {
    if (isElement(node) && !node.properties.dir) {
      const isBlock = blocks.test(node.tagName);
      if (isBlock && !isFirst) node.properties.dir = "auto";
      setDirections(node.children, isBlock || isFirst);
    }
    isFirst &&= isBlank(node);
  }
}
