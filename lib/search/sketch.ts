import type { Passage } from "./passages";

const kinds = ["title", "path", "heading", "prose", "code", "hidden"] as const;

export interface Section extends Omit<Passage, "kind"> {
  kind: (typeof kinds)[number];
  /** Its place in the sketch's words. It runs to the next section's. */
  firstWord: number;
}

/**
 * What ranking needs of an item, without its text. The sections are the title, the path, the passages that a reader
 * sees, and last all that is hidden.
 */
export interface Sketch {
  sections: Section[];
  /** A `Sequence`. */
  words: Uint32Array;
}

export const isVisible = ({ kind }: Section) => kind === "heading" || kind === "prose" || kind === "code";

const [countBytes, sectionBytes, wordBytes] = [3, 9, 3];
const referencesBit = 8;

export function encodeSketch(sections: Section[], words: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(countBytes + sections.length * sectionBytes + words.length * wordBytes);
  let at = bytes.writeUIntLE(sections.length, 0, countBytes);
  for (const { kind, hasReferences, firstWord, start, end } of sections) {
    at = bytes.writeUInt8(kinds.indexOf(kind) | (hasReferences ? referencesBit : 0), at);
    at = bytes.writeUIntLE(firstWord, at, 3);
    at = bytes.writeUIntLE(start, at, 3);
    at = bytes.writeUInt16LE(end - start, at);
  }
  for (const word of words) at = bytes.writeUIntLE(word, at, wordBytes);
  return bytes;
}

export function decodeSketch(bytes: Buffer): Sketch {
  const read = (at: number) =>
    (bytes[at] as number) | ((bytes[at + 1] as number) << 8) | ((bytes[at + 2] as number) << 16);
  const sections: Section[] = [];
  let at = countBytes;
  for (let left = read(0); left > 0; left--, at += sectionBytes) {
    const [flags, start] = [bytes[at] as number, read(at + 4)];
    const kind = kinds[flags % referencesBit] as Section["kind"];
    const end = start + bytes.readUInt16LE(at + 7);
    sections.push({ kind, hasReferences: flags >= referencesBit, firstWord: read(at + 1), start, end });
  }
  const words = new Uint32Array((bytes.length - at) / wordBytes);
  for (let index = 0; index < words.length; index++, at += wordBytes) words[index] = read(at);
  return { sections, words };
}

/** The index of the section that holds a word. */
export function sectionAt({ sections }: Sketch, place: number): number {
  let [low, high] = [0, sections.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sections[middle] as Section).firstWord <= place) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const kindAt = (sketch: Sketch, place: number) => (sketch.sections[sectionAt(sketch, place)] as Section).kind;
