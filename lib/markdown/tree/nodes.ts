import type { Element, ElementContent, Properties, Text } from "hast";
import type { Range } from "../offsets";

/** A link into the workspace, or a picture or file in it. */
export interface Link {
  syntax: "url" | "wiki";
  /** Percent-decoded, without query or fragment. */
  target: string;
  /** Without `#`, and empty if there is none. A wiki link's is a heading's text. */
  fragment: string;
  embed: boolean;
  /** Where the target is spelled in the body. The uses of one definition share it. Absent if a comment cuts through it. */
  range?: Range;
}

/** Only the parser sets these, so raw HTML cannot forge them. */
export interface Facts {
  /** Of a block: where its first line starts in the source. */
  start?: number;
  /** Of a checkbox: where the character between its brackets is in the source. */
  task?: number;
  /** Where an address is spelled in the source. */
  range?: Range;
  link?: Link;
  /** Of a link into the workspace, once it is resolved. */
  leadsTo?: "page" | "file";
  /** Its text is code, a formula or a diagram's source, which a library that is loaded on demand can draw. */
  draw?: "code" | "formula" | "display-formula" | "diagram";
  language?: string;
  isRaw?: boolean;
}

declare module "hast" {
  interface Element {
    facts?: Facts;
  }
}

export const text = (value: string): Text => ({ type: "text", value });

export const element = (
  tagName: string,
  properties: Properties = {},
  children: ElementContent[] = [],
  facts?: Element["facts"],
): Element => ({ type: "element", tagName, properties, children, facts });

export const isElement = (node: ElementContent | undefined): node is Element => node?.type === "element";

export const isBlank = (node: ElementContent) => node.type === "text" && !node.value.trim();

export const hasClass = ({ properties: { className } }: Element, name: string) =>
  Array.isArray(className) && className.includes(name);

export function textOf(node: ElementContent): string {
  if (!isElement(node)) return node.type === "text" ? node.value : "";
  return hasClass(node, "note-reference") ? "" : node.children.map(textOf).join("");
}

/** Parents first, in the order of the text. */
export function eachElement(nodes: ElementContent[], visit: (element: Element) => void) {
  for (const node of nodes) {
    if (!isElement(node)) continue;
    visit(node);
    eachElement(node.children, visit);
  }
}
