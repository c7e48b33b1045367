import { limits } from "@/lib/contract/limits";
import { linkKey, linksIn } from "@/lib/markdown/links";
import { isPlausible } from "./spelling";
import type { FoundLink } from "./written";

/** Spares most texts that have no link the parser. */
export const mayHaveLinks = (body: string) => /\]\(|\[\[|\]:|href|src/i.test(body);

/** Each link into the workspace once, up to the limit. */
export function findLinks(body: string): FoundLink[] {
  const found = new Map<string, FoundLink>();
  for (const { syntax, target, embed } of mayHaveLinks(body) ? linksIn(body).filter(isPlausible) : []) {
    const key = linkKey({ syntax, target });
    if (found.size < limits.linksInItem) found.set(key, { syntax, target, embed: embed || !!found.get(key)?.embed });
  }
  return [...found.values()];
}
