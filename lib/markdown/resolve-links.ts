import type { Element, ElementContent } from "hast";
import { anchorId, hashOf, wikiAnchorId } from "./anchors";
import type { Destination, Resolve } from "./destinations";
import { element, type Link, text } from "./tree/nodes";

const forScreenReaders = (words: string) => element("span", { className: ["said"] }, [text(words)]);

/** What stands for a picture that is not there. */
export const missingPicture = (name: string, id?: string): Element =>
  element(
    "span",
    { id, className: ["missing"], role: "img", ariaLabel: `Missing picture: ${name}`, title: "Missing picture" },
    [text(name)],
  );

function hrefOf({ syntax, fragment }: Link, { kind, href }: Extract<Destination, { href: string }>) {
  // A file's fragment is its own affair, such as a PDF's `#page=3`.
  if (kind === "file") return href + hashOf(fragment);
  return href + hashOf(syntax === "wiki" ? wikiAnchorId(fragment) : anchorId(fragment));
}

function anchor({ properties, children }: Element, link: Link, to: Destination): Element {
  const { id } = properties;
  if (to.kind === "text") return element("span", { id }, children);
  if (to.kind === "pending") return element("span", { id, className: ["pending"] }, children);
  if (to.kind !== "broken")
    return element("a", { ...properties, href: hrefOf(link, to) }, children, { leadsTo: to.kind });
  const title = `Broken link: nothing is at ${link.target}`;
  return element("span", { id, className: ["broken"], title }, [...children, forScreenReaders(" (broken link)")]);
}

const pictureName = /\.(?:avif|bmp|gif|ico|jpe?g|png|svg|webp)$/i;

function picture(node: Element, link: Link, to: Destination, isInLink: boolean): Element {
  const { id, alt } = node.properties as { id?: string; alt?: string };
  const isNamedSo = pictureName.test(link.target);
  if (to.kind === "file" && (isNamedSo || to.type?.startsWith("image/"))) {
    return element("img", { ...node.properties, src: hrefOf(link, to) });
  }
  // Where it is only text, its path is not for the reader to know.
  if (to.kind === "text") return element("span", { id }, [text(alt ?? "")]);
  const name = alt || link.target;
  if (to.kind === "broken" && (isNamedSo || link.syntax === "url")) return missingPicture(name, id);
  if (to.kind === "pending" && isNamedSo) return element("span", { id, className: ["notice"] }, [text(name)]);
  // An embedded page, or a file that is no picture, is a link.
  return anchor(element("a", { id }, [text(name)]), link, isInLink ? { kind: "text" } : to);
}

/** The node with its links resolved. It is the same object if it has none, so that it need not be drawn again. */
export function resolveLinks(node: ElementContent, resolve: Resolve, isInLink = false): ElementContent {
  if (node.type !== "element") return node;
  const children = node.children.map((child) => resolveLinks(child, resolve, isInLink || node.tagName === "a"));
  const current = children.some((child, nth) => child !== node.children[nth]) ? { ...node, children } : node;
  const link = node.facts?.link;
  if (!link) return current;
  const to = resolve(link);
  if (node.tagName === "a") return anchor(current, link, to);
  if (node.tagName === "img") return picture(current, link, to, isInLink);
  return to.kind === "file" ? element("source", { ...node.properties, srcSet: to.href }) : text("");
}
