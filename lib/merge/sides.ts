import type { Chunk, Clean, Side, Sides, Version } from "./types";

export const SIDES = ["mine", "theirs"] as const;
export const VERSIONS = ["base", ...SIDES] as const;

export const otherSide = (side: Side): Side => (side === "mine" ? "theirs" : "mine");

export function mapSides<T, U>(sides: Sides<T>, map: (value: T, version: Version) => U): Sides<U> {
  return { base: map(sides.base, "base"), mine: map(sides.mine, "mine"), theirs: map(sides.theirs, "theirs") };
}

export const clean = (text: string, from: Clean["from"]): Clean => ({ kind: "clean", text, from });

/** Whose value stands. Gives nothing if the sides changed it in different ways. */
export function whoChanged<T>({ base, mine, theirs }: Sides<T>): Clean["from"] | undefined {
  if (mine === theirs) return mine === base ? "base" : "both";
  if (mine === base) return "theirs";
  return theirs === base ? "mine" : undefined;
}

/** Merges what is not worth a question, such as spacing. */
export function mergeLayout<T>({ base, mine, theirs }: Sides<T>): T {
  return theirs === base ? mine : theirs;
}

/** Merges three texts without looking inside them. */
export function mergeWhole(sides: Sides): Chunk {
  const from = whoChanged(sides);
  return from ? clean(mergeLayout(sides), from) : { kind: "conflict", ...sides, reason: "changed" };
}
