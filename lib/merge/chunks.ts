import { splitTail } from "./line-ends";
import { clean, conflict, mapSides, mergeWhole } from "./sides";
import type { Chunk, Conflict, Sides } from "./types";

const versionsOf = ({ base, mine, theirs }: Sides) => [base, mine, theirs];

/** Joins neighbours of one kind. An empty chunk stays only as the trace of a deletion. */
export function coalesce(chunks: Chunk[]): Chunk[] {
  const joined: Chunk[] = [];
  for (const chunk of chunks) {
    const last = joined.at(-1);
    if (chunk.kind === "conflict") joined.push({ ...chunk });
    else if (last?.kind === "clean" && last.from === chunk.from) last.text += chunk.text;
    else if (chunk.text || chunk.from !== "base") joined.push({ ...chunk });
  }
  return joined;
}

/**
 * A conflict over whole lines takes in its line end, and one over whole paragraphs its blank line. That is how
 * `keepBoth`, which sees only the conflict, knows what to put between the sides.
 */
export function completeBlocks(chunks: Chunk[]): Chunk[] {
  let before = "\n\n";
  return chunks.map((chunk, index) => {
    if (chunk.kind === "clean") {
      before = (before + chunk.text.slice(-2)).slice(-2);
      return chunk;
    }
    let sides: Sides = chunk;
    const wanted = splitTail(before)[1];
    for (let i = index + 1, next = chunks[i]; next?.kind === "clean"; next = chunks[++i]) {
      while (next.text.startsWith("\n") && !(sides.mine.endsWith(wanted) || sides.theirs.endsWith(wanted))) {
        sides = mapSides(sides, (text) => `${text}\n`);
        next.text = next.text.slice(1);
      }
      if (next.text) break;
    }
    before = (before + (sides.theirs || sides.mine).slice(-2)).slice(-2);
    return conflict(sides);
  });
}

/** Takes the line feeds off the end of the clean chunks that end the list. */
function takeLineFeeds(chunks: Chunk[]): string {
  let taken = "";
  for (let i = chunks.length - 1, chunk = chunks[i]; chunk?.kind === "clean"; chunk = chunks[--i]) {
    const [body, tail] = splitTail(chunk.text);
    chunk.text = body;
    taken += tail;
    if (body) break;
  }
  return taken;
}

/** Makes the document end in `ending`, and no other line feeds, whatever is chosen. */
export function endWith(chunks: Chunk[], ending: Chunk): Chunk[] {
  const result = coalesce(chunks);
  takeLineFeeds(result);
  const index = result.findLastIndex((chunk) => chunk.kind === "conflict" || chunk.text);
  if (result[index]?.kind !== "conflict") return [...result, ending];

  const [last, ...deletions] = result.splice(index) as [Conflict, ...Chunk[]];
  let sides: Sides = last;
  // A side with nothing here ends earlier, so the line feeds before the conflict belong to the others.
  while (versionsOf(sides).some((text) => !splitTail(text)[0])) {
    const lead = takeLineFeeds(result);
    sides = mapSides(sides, (text) => lead + text);
    const previous = result.findLastIndex((chunk) => chunk.kind === "conflict" || chunk.text);
    if (result[previous]?.kind !== "conflict") break;
    const [earlier] = result.splice(previous) as [Conflict];
    sides = mapSides(sides, (text, version) => earlier[version] + text);
  }
  // Nothing follows that could tell `keepBoth` that these are whole lines, so the line feeds before them do.
  const lead = takeLineFeeds(result);
  const bodies = mapSides(sides, (text) => splitTail(lead + text)[0]);
  return [...result, bodies.mine === bodies.theirs ? mergeWhole(bodies) : conflict(bodies), ...deletions, ending];
}

export function withLineEnds(chunks: Chunk[], lineEnd: string): Chunk[] {
  if (lineEnd === "\n") return chunks;
  const convert = (text: string) => text.split("\n").join(lineEnd);
  return chunks.map((chunk) =>
    chunk.kind === "clean" ? clean(convert(chunk.text), chunk.from) : conflict(mapSides(chunk, convert)),
  );
}
