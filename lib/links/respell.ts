import type { ResolvedLink } from "@/lib/contract/links";
import { linkKey, linksIn } from "@/lib/markdown/links";
import { encodeTarget } from "./spelling";

export type LinkUpdate = Pick<ResolvedLink, "syntax" | "target" | "update">;

/** The edits, in order, that write out where a text's links lead now. */
export function linkUpdates(body: string, resolved: LinkUpdate[]) {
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

export function withEdits(body: string, edits: ReturnType<typeof linkUpdates>): string {
  const pieces = edits.map(({ from, insert }, nth) => body.slice(edits[nth - 1]?.to ?? 0, from) + insert);
  return pieces.join("") + body.slice(edits.at(-1)?.to ?? 0);
}

export const respell = ({ body, links }: { body: string; links: LinkUpdate[] }) =>
  withEdits(body, linkUpdates(body, links));
