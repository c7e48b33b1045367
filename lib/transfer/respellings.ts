import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { z } from "zod";
import { type LinkUpdate, linkUpdates, withEdits } from "@/lib/links/respell";
import { toLineFeeds } from "@/lib/markdown/line-ends";
import { linksIn } from "@/lib/markdown/links";
import { groupBy } from "@/lib/merge/tree";
import { decodeText } from "./decode";
import { Unreadable } from "./unreadable";

const record = z.array(z.tuple([z.enum(["url", "wiki"]), z.string(), z.string()]));

/** Encoded, since a Replace all that changed the record along with a link would hide that edit. */
export function writeRespellings(links: LinkUpdate[]): string {
  const rows = links.map(({ syntax, target, update }) => [syntax, target, update]);
  return toBase64url(new TextEncoder().encode(JSON.stringify(rows)));
}

export function readRespellings(written?: string): LinkUpdate[] | undefined {
  if (written === undefined) return undefined;
  try {
    const rows = record.parse(JSON.parse(decodeText(fromBase64url(written))));
    return rows.map(([syntax, target, update]) => ({ syntax, target, update }));
  } catch {
    throw new Unreadable("The keepboth_links line in its front matter is damaged. Put it back, or remove it.");
  }
}

/**
 * How much of its line before and after a link must be the same for it to be an exported one, in the order tried. The
 * mark just before it always must: `<a b.md>` is no link without its brackets.
 */
const surroundings = [
  [40, 40],
  [40, 0],
  [1, 40],
  [1, 0],
] as const;

/** A file's body with the links that its export respelled as `stored` has them. Those that were added stay as typed. */
export function withStoredLinks(file: string, stored: string, respelled: LinkUpdate[]): string {
  const [base, edited] = [toLineFeeds(stored), toLineFeeds(file)];
  const edits = linkUpdates(base, respelled);
  const exported = withEdits(base, edits);
  let shift = 0;
  const unmatched = new Set(
    edits.map(({ from, to, insert }) => {
      const start = from + shift;
      shift += insert.length - (to - from);
      return { from: start, to: to + shift, spelling: base.slice(from, to) };
    }),
  );
  // References share the range of their definition.
  const ranges = new Map(linksIn(edited).flatMap(({ range }) => (range ? [range] : [])));
  const reversals: typeof edits = [];
  for (const [before, after] of surroundings) {
    const keyOf = (text: string, from: number, to: number) =>
      [
        text
          .slice(Math.max(0, from - before), from)
          .split("\n")
          .at(-1),
        text.slice(from, to),
        text.slice(to, to + after).split("\n")[0],
      ].join("\n");
    const candidates = groupBy([...unmatched].reverse(), ({ from, to }) => keyOf(exported, from, to));
    for (const [from, to] of [...ranges].sort(([a], [b]) => a - b)) {
      const match = candidates.get(keyOf(edited, from, to))?.pop();
      if (!match) continue;
      unmatched.delete(match);
      ranges.delete(from);
      reversals.push({ from, to, insert: match.spelling });
    }
  }
  reversals.sort((a, b) => a.from - b.from);
  return withEdits(edited, reversals);
}
