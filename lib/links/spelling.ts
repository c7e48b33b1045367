import { type ItemRef, isCollection, parsePositiveInteger } from "@/lib/contract/collections";
import type { WrittenLink } from "@/lib/contract/links";
import { ancestorsOf, joinPath, nameKey, nameOf, pathKey, pathLimits, withoutMarkdownExtension } from "@/lib/paths";

// What a link's target can mean, and how a path is written as one. Nothing here looks anything up.

/** False for a target that no path can match, and that a database might refuse. */
export const isPlausible = ({ target }: WrittenLink) =>
  target.length <= 2 * pathLimits.bytes && !/\p{Cc}/u.test(target);

/** The item that one of the app's own addresses names. */
export function itemAt({ syntax, target }: WrittenLink): ItemRef | undefined {
  const [, collection, number] = (syntax === "url" && /^\/(?:read\/|edit\/)?(\w+)\/(\d+)$/.exec(target)) || [];
  const id = parsePositiveInteger(number);
  return isCollection(collection) && id ? { collection, id } : undefined;
}

export const isPublicPage = ({ syntax, target }: WrittenLink) => syntax === "url" && /^\/p\/\d+$/.test(target);

/** Undefined if it climbs out of the workspace. */
function follow(folder: string, target: string): string | undefined {
  const parts = folder === "" ? [] : folder.split("/");
  for (const part of target.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Whether it names something wherever that is, and not a way to it. */
export const isBare = ({ target }: WrittenLink) => !/^\/|\/$|(^|\/)\.\.?(\/|$)/.test(target);

export const hasExtension = (path: string) => /\.[a-z][a-z\d]*$/i.test(path);

export const namesFolder = ({ target }: WrittenLink) => /(^|\/)\.{0,2}$/.test(target);

/** The keys that a target can stand for in a page in `folder`, the likeliest first. */
export function keysFor(link: WrittenLink, folder: string): string[] {
  const target = pathKey(link.target);
  // A tree that was imported into a folder has its own root there.
  const roots = ["", ...ancestorsOf(joinPath(folder, "-"))];
  const starts = target.startsWith("/")
    ? roots
    : link.syntax === "wiki" && isBare(link)
      ? [folder, ...roots]
      : [folder];
  const spellings = [target, target.replace(/^\/(files|browse)\//, "/"), target.replace(/\.html$/, ".md")];
  const keys = [...new Set(spellings)].flatMap((spelling) => starts.flatMap((start) => follow(start, spelling) ?? []));
  return [...new Set(keys)];
}

/** Whether `key` ends with the parts that a bare target gives. */
export const endsWith = (key: string, target: string) =>
  `/${withoutMarkdownExtension(key)}`.endsWith(`/${withoutMarkdownExtension(pathKey(target))}`);

/** The same for a path and for every link that may lead to it. Backlinks are looked up by it. */
export function roughName(path: string): string {
  const name = nameKey(nameOf(path.replace(/\/$/, "")).replace(/\.html$/i, ""));
  return [...name.replace(/[^\p{L}\p{N}]/gu, "")].slice(0, 30).join("");
}

export function relativePath(folder: string, path: string): string {
  const [from, to] = [folder, path].map((each) => (each === "" ? [] : each.split("/"))) as [string[], string[]];
  const differs = from.findIndex((part, level) => pathKey(part) !== pathKey(to[level] ?? ""));
  const shared = differs < 0 ? from.length : differs;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}

/** Double brackets have no way to escape these. */
const fitsWikiLink = (target: string) => !/[[\]|#]|^\s|\s$/.test(target);

/** Ways to write a wiki link to a path, the shortest first. */
export function wikiTargetsFor(path: string): string[] {
  const stem = withoutMarkdownExtension(path);
  return [...new Set([nameOf(stem), stem, path, `/${stem}`])].filter(fitsWikiLink);
}

/** Escapes only what would end a Markdown or HTML address, or change its meaning. */
export const encodeTarget = (target: string) =>
  target.replace(/[\s%#?()<>[\]"'`\\&|:,]/g, (mark) =>
    /[()']/.test(mark) ? `%${mark.charCodeAt(0).toString(16)}` : encodeURIComponent(mark),
  );
