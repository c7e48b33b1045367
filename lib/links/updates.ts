import type { WrittenLink } from "@/lib/contract/links";
import { linkKey } from "@/lib/markdown/destinations";
import { folderOf, isIndex } from "@/lib/paths";
import { hasExtension, relativePath, wikiTargetsFor } from "./spelling";

/** A name alone would mean a page of that name in `folder`, if there were one. */
const wikiTargets = (folder: string, path: string) =>
  wikiTargetsFor(path).filter((target) => target.includes("/") || folderOf(path) === folder);

function urlTargets(link: WrittenLink, folder: string, path: string) {
  const namesIndex = isIndex(path) && !isIndex(link.target) && !hasExtension(link.target);
  const relative = relativePath(folder, namesIndex ? folderOf(path) : path);
  const target = link.target.endsWith("/") && (namesIndex || !hasExtension(path)) ? `${relative}/` : relative;
  return [target, `./${target}`];
}

/** How a page in `folder` writes a link to `path`. A spelling that is `taken` in that page would lead where it does. */
export function updateFor(link: WrittenLink, folder: string, path: string, taken: Set<string>): string | null {
  const targets = link.syntax === "wiki" ? wikiTargets(folder, path) : urlTargets(link, folder, path);
  return targets.find((target) => !taken.has(linkKey({ ...link, target }))) ?? null;
}
