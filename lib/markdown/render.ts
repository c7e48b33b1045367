import type { ElementContent } from "hast";
import type { Resolve } from "./destinations";
import { readDocument } from "./document";
import { resolveLinks } from "./resolve-links";
import { withoutTitle } from "./title";

export interface RenderOptions {
  /** The title that is shown above the text, and so is not repeated in it. */
  title?: string;
  /** Without it, links into the workspace are plain text. */
  resolve?: Resolve;
}

export const asText: Resolve = () => ({ kind: "text" });

/** The text as a tree of HTML that is safe to show. Code, formulas and diagrams are still to be drawn. */
export function render(source: string, { title, resolve = asText }: RenderOptions = {}): ElementContent[] {
  return withoutTitle(readDocument(source).nodes, title).map((node) => resolveLinks(node, resolve));
}
