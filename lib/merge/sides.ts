import type { Chunk, Sides } from "./types";

export type Side = "mine" | "theirs";
export type Origin = Extract<Chunk, { kind: "clean" }>["from"];

export const SIDES = ["mine", "theirs"] as const;

export function otherSide(side: Side): Side {
  return side === "mine" ? "theirs" : "mine";
}

export function mapSides<T, U>(sides: Sides<T>, map: (value: T, version: keyof Sides) => U): Sides<U> {
  return { base: map(sides.base, "base"), mine: map(sides.mine, "mine"), theirs: map(sides.theirs, "theirs") };
}

export function clean(text: string, from: Origin): Chunk {
  return { kind: "clean", text, from };
}

export function conflict({ base, mine, theirs }: Sides): Chunk {
  const reason = !base.trim() ? "added" : mine.trim() && theirs.trim() ? "changed" : "deleted";
  return { kind: "conflict", base, mine, theirs, reason };
}

export function swapped({ base, mine, theirs }: Sides): Sides {
  return { base, mine: theirs, theirs: mine };
}

export function swapChunk(chunk: Chunk): Chunk {
  if (chunk.kind === "conflict") return conflict(swapped(chunk));
  return chunk.from === "base" || chunk.from === "both" ? chunk : clean(chunk.text, otherSide(chunk.from));
}

/** Merges three texts without looking inside them. */
export function mergeWhole(sides: Sides): Chunk {
  const { base, mine, theirs } = sides;
  if (mine === theirs) return clean(mine, mine === base ? "base" : "both");
  if (mine === base) return clean(theirs, "theirs");
  return theirs === base ? clean(mine, "mine") : conflict(sides);
}
