import type { Range } from "@/lib/markdown/offsets";

/** Where a passage stood before it was lost or shortened. */
export interface Memory {
  version: number;
  range: Range;
  /** Its two ends without white space. Only a version that adds one of them is searched for it. */
  signs: string[];
}

/** Where a passage is in one version. This is stored as JSON. */
export interface Place {
  version: number;
  range: Range | null;
  /** Oldest first. */
  memories?: Memory[];
}

export const lengthOf = (range: Range | null) => (range ? range[1] - range[0] : 0);

const SIGN_LENGTH = 24;
/** A shorter passage takes its signs with the rest of its line, or a common word would be searched for all the time. */
const SHORTEST_SIGN = 8;

export const squeezed = (text: string) => text.replace(/\s+/g, "");

export function memoryOf(version: number, body: string, range: Range): Memory {
  const [from, to] = range;
  const lines = body.slice(from, to).trim().split("\n");
  const [first, last] = [squeezed(lines[0] as string), squeezed(lines.at(-1) as string)];
  const signs = [first.slice(0, SIGN_LENGTH), last.slice(-SIGN_LENGTH)];
  if (lines.length > 1 || first.length >= SHORTEST_SIGN) return { version, range, signs: [...new Set(signs)] };
  const lead = squeezed(
    body
      .slice(Math.max(0, from - SIGN_LENGTH), from)
      .split("\n")
      .at(-1) as string,
  );
  const trail = squeezed(body.slice(to, to + SIGN_LENGTH).split("\n")[0] as string);
  return { version, range, signs: [(lead + first).slice(-SHORTEST_SIGN), (first + trail).slice(0, SHORTEST_SIGN)] };
}
