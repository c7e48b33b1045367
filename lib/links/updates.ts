import type { WrittenLink } from "@/lib/contract/links";
import { linkKey } from "@/lib/markdown/destinations";
import { pathKey, withoutMarkdownExtension } from "@/lib/paths";
import { isNamedBy } from "./matching";
import { keysFor, relativePath, wikiTargetsFor } from "./spelling";

const stemOf = (path: string) => withoutMarkdownExtension(pathKey(path));

interface Outcome {
  /** The linking page's folder now. */
  folder: string;
  /** Where the link leads now. */
  path: string;
  /** Whether it was found by its name alone. */
  byName: boolean;
  /** The keys of the page's links. One of those would keep leading where it does. */
  taken: Set<string>;
}

/** What to write for a link that no longer says where it leads, or null if it still does. */
export function updateFor(link: WrittenLink, { folder, path, byName, taken }: Outcome): string | null {
  if (keysFor(link, pathKey(folder)).some((key) => stemOf(key) === stemOf(path))) return null;
  if ((byName || link.syntax === "wiki") && isNamedBy(link, pathKey(path))) return null;
  const relative = relativePath(folder, path) + (link.target.endsWith("/") ? "/" : "");
  const targets =
    link.syntax === "wiki"
      ? // A name alone might mean a nearer page.
        wikiTargetsFor(path).filter((target) => target.includes("/") || (folder === "" && !path.includes("/")))
      : [relative, `./${relative}`];
  return targets.find((target) => !taken.has(linkKey({ ...link, target }))) ?? null;
}
