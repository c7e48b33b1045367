import type { ElementContent, Root } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { type Schema, sanitize } from "hast-util-sanitize";
import { defaultTreeAdapter, parse } from "parse5";
import { allowedTags } from "../syntax/tags";
import { TooMuchWork } from "../syntax/work";
import { isElement } from "./nodes";

const cell = ["colSpan", "rowSpan", "vAlign", "width", "height", "scope"];

/** Addresses and ids pass here, and are then judged together with those that Markdown makes. */
const schema: Schema = {
  // Only the parser's own checkboxes get this far.
  tagNames: [...allowedTags, "input"],
  attributes: {
    "*": ["dataKey", "id", "title", "lang", "align", ["dir", "ltr", "rtl", "auto"]],
    a: ["href", "name"],
    img: ["src", "alt", "width", "height"],
    source: ["srcSet", "media", "type"],
    details: ["open"],
    ol: ["start", "type", "reversed"],
    li: ["value"],
    table: ["width"],
    td: cell,
    th: cell,
    time: ["dateTime"],
  },
  clobber: [],
  protocols: {},
  required: {},
};

const deepest = 200;
const mostMisplaced = 5000;

/** Reads HTML as a browser does, and keeps what is allowed. Throws `TooMuchWork`. */
export function sanitizeHtml(html: string): ElementContent[] {
  // Unclosed tags nest, and are opened again in each later paragraph.
  let [depth, elementsLeft] = [0, 1000 + html.length / 8];
  // What a table cannot hold is moved before it, and each move searches the table's siblings.
  let movesLeft = mostMisplaced;
  const counted =
    <Arguments extends unknown[]>(move: (...values: Arguments) => void) =>
    (...values: Arguments) => {
      if (--movesLeft < 0) throw new TooMuchWork();
      move(...values);
    };
  const treeAdapter = {
    ...defaultTreeAdapter,
    insertBefore: counted(defaultTreeAdapter.insertBefore),
    insertTextBefore: counted(defaultTreeAdapter.insertTextBefore),
    detachNode: counted(defaultTreeAdapter.detachNode),
    onItemPush() {
      if (++depth > deepest || --elementsLeft < 0) throw new TooMuchWork();
    },
    onItemPop: () => void depth--,
  };
  // A fragment would be moved out of its root node by node, in quadratic time.
  const page = (fromParse5(parse(`<!doctype html><body>${html}`, { treeAdapter })) as Root).children.at(-1);
  const body = page?.type === "element" ? page.children.at(-1) : undefined;
  const children = isElement(body) ? body.children : [];
  return (sanitize({ type: "root", children }, schema) as Root).children as ElementContent[];
}
