import { diffArrays } from "diff";
import type { Chunk, ItemMerge, Sides, Text, TextMerge } from "./types";

function mergeWhole({ base, mine, theirs }: Sides): Chunk {
  if (mine === theirs) return { kind: "clean", text: mine, from: mine === base ? "base" : "both" };
  if (mine === base) return { kind: "clean", text: theirs, from: "theirs" };
  if (theirs === base) return { kind: "clean", text: mine, from: "mine" };
  return { kind: "conflict", base, mine, theirs };
}

function toMerge(chunks: Chunk[]): TextMerge {
  return {
    clean: chunks.every((chunk) => chunk.kind === "clean"),
    chunks: chunks.filter((chunk) => chunk.kind === "conflict" || chunk.text || chunk.from !== "base"),
  };
}

function keptLines(base: string[], side: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  let [b, s] = [0, 0];
  for (const { added, removed, count } of diffArrays(base, side, { maxEditLength: 1000 }) ?? []) {
    if (added) s += count;
    else if (removed) b += count;
    else for (let i = 0; i < count; i++) kept.set(b++, s++);
  }
  return kept;
}

export function mergeText(sides: Sides): TextMerge {
  const whole = mergeWhole(sides);
  if (whole.kind === "clean") return toMerge([whole]);
  const split = (text: string) => text.split(/(?<=\n)/);
  const [base, mine, theirs] = [split(sides.base), split(sides.mine), split(sides.theirs)];
  const [inMine, inTheirs] = [keptLines(base, mine), keptLines(base, theirs)];
  const chunks: Chunk[] = [];
  let [b, m, t] = [0, 0, 0];
  for (let i = 0; i <= base.length; i++) {
    const [j, k] = i === base.length ? [mine.length, theirs.length] : [inMine.get(i), inTheirs.get(i)];
    if (j === undefined || k === undefined) continue;
    const changed = {
      base: base.slice(b, i).join(""),
      mine: mine.slice(m, j).join(""),
      theirs: theirs.slice(t, k).join(""),
    };
    if (changed.base || changed.mine || changed.theirs) chunks.push(mergeWhole(changed));
    const last = chunks.at(-1);
    if (last?.kind === "clean" && last.from === "base") last.text += base[i] ?? "";
    else chunks.push({ kind: "clean", text: base[i] ?? "", from: "base" });
    [b, m, t] = [i + 1, j + 1, k + 1];
  }
  return toMerge(chunks);
}

export function mergeItem({ base, mine, theirs }: Sides<Text>): ItemMerge {
  const title = toMerge([mergeWhole({ base: base.title, mine: mine.title, theirs: theirs.title })]);
  const body = mergeText({ base: base.body, mine: mine.body, theirs: theirs.body });
  return { clean: title.clean && body.clean, title, body };
}

/** `resolve` is given each conflict and its index among the conflicts. */
export function mergedText(merge: TextMerge, resolve?: (conflict: Sides, index: number) => string): string {
  let index = 0;
  return merge.chunks
    .map((chunk) => {
      if (chunk.kind === "clean") return chunk.text;
      if (!resolve) throw new Error("The merge has a conflict, and nothing to resolve it with.");
      return resolve({ base: chunk.base, mine: chunk.mine, theirs: chunk.theirs }, index++);
    })
    .join("");
}
