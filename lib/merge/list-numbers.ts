import { splitLines } from "./lines";
import { classifyLines, MARGIN } from "./markdown";
import { clean } from "./sides";
import type { Chunk, Sides } from "./types";

interface Item {
  /** Where its digits start and end in the text. */
  from: number;
  to: number;
  number: number;
  /** The rest of its first line. */
  text: string;
  /** Whether indented lines follow, which must stay under its text. */
  hasMore?: boolean;
}

const NUMBERED = /^([ \t>]*)(\d{1,9})[.)]\s/;
const ONLY_NUMBER = /^[ \t>]*\d{1,9}[.)]$/;

function numberedLists(text: string): Item[][] {
  const lines = splitLines(text) ?? [];
  const kinds = classifyLines(lines);
  const lists: Item[][] = [];
  const open: { indent: number; items: Item[] }[] = [];
  let position = 0;
  lines.forEach((line, index) => {
    const start = position;
    position += line.length;
    if (kinds[index] === "blank" || kinds[index] === "wrapped") return;
    const [marker, margin = "", digits] = (kinds[index] === "item" && NUMBERED.exec(line)) || [];
    const indent = MARGIN.exec(line)?.[0].length ?? 0;
    while ((open.at(-1)?.indent ?? -1) >= indent + (digits ? 1 : 0)) open.pop();
    const list = open.at(-1);
    const parent = list && list.indent < indent ? list.items.at(-1) : undefined;
    if (parent) parent.hasMore = true;
    if (!marker || !digits) return;
    const from = start + margin.length;
    const item = { from, to: from + digits.length, number: Number(digits), text: line.slice(marker.length).trim() };
    if (list?.indent === indent) list.items.push(item);
    else {
      const items = [item];
      open.push({ indent, items });
      lists.push(items);
    }
  });
  return lists;
}

const countsUp = (items: Item[]) => items.every((item, i) => item.number === (items[0]?.number ?? 0) + i);

/** The numbers to write in lists that counted up for both writers, and that merging their items has put out of step. */
function corrections(merged: string, texts: Sides, asked: (from: number, to: number) => boolean): Item[] {
  const lists = numberedLists(merged).filter((items) => items.length > 1);
  const irregular = new Set(
    [texts.mine, texts.theirs]
      .flatMap(numberedLists)
      .flatMap((items) => (countsUp(items) ? [] : items.map((item) => item.text))),
  );
  return lists.flatMap((items) => {
    const [first, last] = [items[0], items.at(-1)];
    if (!first || !last || items.some((item) => irregular.has(item.text))) return [];
    const counted = items.map((item, i) => ({ ...item, number: first.number + i }));
    const shifts = counted.some(({ from, to, number, hasMore }) => hasMore && String(number).length !== to - from);
    // While a question is open, nobody knows how many items there will be.
    return (shifts || asked(first.from, last.to) ? items : counted).slice(1);
  });
}

/** Keeps numbered lists counting up, and settles the numbers that both sides changed only by adding or removing items. */
export function renumberLists(chunks: Chunk[], texts: Sides): Chunk[] {
  if (!/^[ \t>]{0,40}\d{1,9}[.)]\s/m.test(texts.theirs)) return chunks;
  const isNumber = (chunk: Chunk) =>
    chunk.kind === "conflict" && [chunk.mine, chunk.theirs].every((text) => ONLY_NUMBER.test(text));
  let length = 0;
  const placed = chunks.map((chunk) => {
    const text = chunk.kind === "clean" ? chunk.text : chunk.theirs;
    length += text.length;
    return { chunk, text, from: length - text.length, to: length };
  });
  const questions = placed.filter(({ chunk }) => chunk.kind === "conflict" && !isNumber(chunk));
  const asked = (from: number, to: number) => questions.some((each) => each.from <= to && each.to >= from);
  const merged = placed.map(({ text }) => text).join("");
  const items = corrections(merged, texts, asked).sort((a, b) => b.from - a.from);

  return placed.flatMap(({ chunk, from, to }) => {
    const inside: Item[] = [];
    while ((items.at(-1)?.from ?? to) < to) inside.push(items.pop() as Item);
    if (!inside.length || (chunk.kind === "conflict" && !isNumber(chunk))) return [chunk];
    const origin = chunk.kind === "clean" ? chunk.from : "both";
    const pieces: Chunk[] = [];
    let reached = from;
    for (const item of inside) {
      if (Number(merged.slice(item.from, item.to)) === item.number) continue;
      pieces.push(clean(merged.slice(reached, item.from), origin), clean(String(item.number), "both"));
      reached = item.to;
    }
    return [...pieces, clean(merged.slice(reached, to), origin)];
  });
}
