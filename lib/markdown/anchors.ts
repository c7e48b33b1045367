import { slug } from "github-slugger";

/** How the app's own ids start, and the names that React and Next.js look up on `window`, where an element would answer. */
const reserved = /^(?:[_$]|radix-|keepboth-)/;

/**
 * The id of the element that `#name` points at. It is in lower case, so that a link finds it however it is spelled, and
 * so that it cannot be one of a script's many names in mixed case.
 */
export function anchorId(name: string): string {
  const id = name
    .toLowerCase()
    .replace(/^user-content-/, "")
    .replace(/\s/g, "-");
  return reserved.test(id) ? `user-content-${id}` : id;
}

/** A wiki link names a heading by its text, or a block by `^id`. */
export const wikiAnchorId = (fragment: string) => anchorId(fragment.startsWith("^") ? fragment : slug(fragment));

export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** `#id`, as it stands in an address. */
export const hashOf = (id: string) => (id ? `#${id.replace(/[%#"<>`]/g, encodeURIComponent)}` : "");
