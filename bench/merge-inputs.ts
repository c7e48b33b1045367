import type { Sides } from "@/lib/merge";

const MiB = 1024 * 1024;

let state = 1;
function random(below: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * below);
}

const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const vocabulary = times(5000, () => times(2 + random(7), () => String.fromCharCode(97 + random(26))).join(""));
/** Early words are far commoner than late ones, as in real prose. */
const word = () => vocabulary[random(1 + random(vocabulary.length))];
const sentence = () => `${times(8 + random(12), word).join(" ")}.`;
const paragraph = () => times(4, sentence).join(" ");

function fill(size: number, make: () => string): string[] {
  const parts: string[] = [];
  for (let length = 0; length < size; length += (parts.at(-1)?.length ?? 0) + 2) parts.push(make());
  return parts;
}

function shuffled(items: string[]): string[] {
  return items
    .map((item) => ({ item, rank: random(2 ** 30) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

const eachSide = (make: () => string): Sides => ({ base: make(), mine: make(), theirs: make() });

/** Both sides edit the same 100 paragraphs, one at the start and one at the end, so every edit is merged by words. */
function hundredEdits(size: number, separator: string, finishMine = (text: string) => text): Sides {
  const paragraphs = fill(size, paragraph);
  const step = Math.floor(paragraphs.length / 100);
  const edited = (edit: (text: string) => string) =>
    paragraphs.map((text, i) => (i % step === 0 && i < step * 100 ? edit(text) : text)).join(separator);
  return {
    base: paragraphs.join(separator),
    mine: finishMine(edited((text) => text.replace(" ", " mine "))),
    theirs: edited((text) => `${text.slice(0, -1)} theirs.`),
  };
}

function shuffledBy(parts: string[], separator: string): Sides {
  return {
    base: parts.join(separator),
    mine: shuffled(parts).join(separator),
    theirs: shuffled(parts).join(separator),
  };
}

/** Sections of twenty tasks. One side ticks a hundred of them, and the other adds a note to each of those. */
function checklists(): Sides {
  const tasks = fill(1e6 - 1e5, () => times(7, word).join(" "));
  const step = Math.floor(tasks.length / 100);
  const page = (edit: (item: string) => string) =>
    tasks
      .map(
        (task, i) =>
          (i % 20 ? "" : `\n## Part ${i}\n\n`) + (i % step ? `- [ ] ${task}\n` : `${edit(`- [ ] ${task}`)}\n`),
      )
      .join("");
  return {
    base: page((item) => item),
    mine: page((item) => item.replace("[ ]", "[x]")),
    theirs: page((item) => `${item} (Ann)`),
  };
}

const around = (text: string): Sides => ({ base: `a${text}b`, mine: `c${text}b`, theirs: `a${text}d` });

export const inputs: Record<string, () => Sides> = {
  "1 MB of prose, 100 edits a side": () => hundredEdits(1e6, "\n\n"),
  "the same, and one side re-wraps it all": () =>
    hundredEdits(1e6, "\n\n", (text) => text.replace(/(.{70,}?) /g, "$1\n")),
  "the same, all on one line": () => hundredEdits(1e6, " "),
  "1 MB of checklists, 100 edits a side": checklists,
  "5 MiB of prose, 100 edits a side": () => hundredEdits(5 * MiB - 2000, "\n\n"),
  "a 200 KB line, rewritten by both": () => eachSide(() => fill(2e5, sentence).join(" ")),
  "20,000 near-identical lines": () => eachSide(() => times(20_000, () => `- the same item ${random(3)}\n`).join("")),
  "5 MiB, paragraphs shuffled": () => shuffledBy(fill(5 * MiB - 2000, paragraph), "\n\n"),
  "5 MiB, 115,000 lines shuffled": () =>
    shuffledBy(
      times(115_000, () => times(7, word).join(" ")),
      "\n",
    ),
  "5 MiB, words shuffled": () =>
    shuffledBy(
      times(850_000, () => `${word()}`),
      " ",
    ),
  "5 MiB of Chinese, rewritten by both": () =>
    eachSide(() => times(1_740_000, () => String.fromCharCode(0x4e00 + random(3000))).join("")),
  "5 MiB of blank lines, CRLF": () => around("\r\n".repeat(2.5 * MiB - 1)),
  "5 MiB in one word": () => around("x".repeat(5 * MiB - 2)),
};
