import type { Element, ElementContent } from "hast";
import { levelOf } from "./tree/ids";
import { eachElement, element, isElement, textOf } from "./tree/nodes";

const folded = (words: string) => words.normalize().replace(/\s+/g, " ").trim().toLowerCase();

/** What a heading holds besides words: pictures, anchors and footnote references. */
function restOf(node: ElementContent): ElementContent[] {
  if (!isElement(node)) return [];
  if (!textOf(node)) return [node];
  const anchor = node.properties.id ? [element("span", { id: node.properties.id })] : [];
  return [...anchor, ...node.children.flatMap(restOf)];
}

/** The page shows the title above the text, so a heading that opens the text with the same words leaves only its anchor. */
export function withoutTitle(nodes: ElementContent[], title = ""): ElementContent[] {
  const first = nodes.find((node) => textOf(node).trim());
  if (!isElement(first)) return nodes;
  const replacedBy = (other: Element) => nodes.map((node) => (node === first ? other : node));
  // As in `<div align="center"><h1>`.
  if (first.tagName === "div") return replacedBy({ ...first, children: withoutTitle(first.children, title) });
  if (!levelOf(first.tagName) || folded(textOf(first)) !== folded(title)) return nodes;
  const { id, align } = first.properties;
  const rest: Element = element("div", { id, align }, first.children.flatMap(restOf), first.facts);
  let isEmpty = true;
  eachElement(rest.children, ({ tagName }) => {
    isEmpty &&= tagName !== "img" && tagName !== "sup";
  });
  if (isEmpty) rest.properties.className = ["title-anchor"];
  return replacedBy(rest);
}
