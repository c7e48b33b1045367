import type { ResolvedLink } from "@/lib/contract/links";
import { linkKey, linksIn } from "@/lib/markdown/links";
import { encodeTarget } from "./spelling";

/** The edits, in order, that write out where a text's links lead now. */
export function linkUpdates(body: string, resolved: ResolvedLink[]) {
  const updates = new Map(resolved.flatMap((link) => (link.update === null ? [] : [[linkKey(link), link.update]])));
  const edits = new Map<number, { from: number; to: number; insert: string }>();
  for (const link of updates.size > 0 ? linksIn(body) : []) {
    const update = updates.get(linkKey(link));
    if (update === undefined || !link.range) continue;
    const [from, to] = link.range;
    edits.set(from, { from, to, insert: link.syntax === "wiki" ? update : encodeTarget(update) });
  }
  return [...edits.values()].sort((a, b) => a.from - b.from);
}

export function respell({ body, links }: { body: string; links: ResolvedLink[] }): string {
  const edits = linkUpdates(body, links);
  const pieces = edits.map(({ from, insert }, nth) => body.slice(edits[nth - 1]?.to ?? 0, from) + insert);
  return pieces.join("") + body.slice(edits.at(-1)?.to ?? 0);
}
