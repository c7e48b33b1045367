export const all = (root: Element, selector: string) => Array.from(root.querySelectorAll<HTMLElement>(selector));

/** From the attribute, since a browser drops the properties that Word makes up. The last one counts. */
export const styleOf = (element: Element, property: string) =>
  [...(element.getAttribute("style") ?? "").matchAll(new RegExp(`(?:^|;)\\s*${property}\\s*:([^;]*)`, "gi"))]
    .at(-1)?.[1]
    ?.trim()
    .toLowerCase() ?? "";

export function moveChildren(from: Element, to: Element) {
  while (from.firstChild) to.appendChild(from.firstChild);
  return to;
}

export const unwrap = (element: Element) => element.replaceWith(...Array.from(element.childNodes));

export const create = (beside: Element, tag: string) => beside.ownerDocument.createElement(tag);

export const blocks = "p, div, li, ul, ol, table, pre, blockquote, h1, h2, h3, h4, h5, h6";

export const isMonospace = (element: Element) =>
  /mono|courier|consolas|menlo|monaco/.test(styleOf(element, "font-family").split(",")[0] ?? "") ||
  /\bmonospace$/.test(styleOf(element, "font-family"));
