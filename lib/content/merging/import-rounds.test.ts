import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "@/lib/workers/merge-task";
import { digestOf, readRound } from "./import-rounds";

/** One paragraph for each place. Every copy of the export has two places of its own to write in, or to leave. */
const textWith = (words) => ({
  title: "Plan",
  body: words
    .map((word, place) => `## Part ${place}\n\nFixed text ${place}.\n\n${word && `${word} ${place}.\n\n`}`)
    .join(""),
});
const blank = Array(6).fill("");
const mergeText = async (sides) => merge(sides).text;

const steps = fc.array(
  fc.record({
    copy: fc.nat(2),
    words: fc.array(fc.constantFrom("", "Ship on Monday", "Ask the lawyers first"), { minLength: 2, maxLength: 2 }),
  }),
  { maxLength: 12 },
);

test("after any rounds of any copies, the item holds what each copy held when it was last imported", async () => {
  const property = fc.asyncProperty(steps, async (rounds) => {
    const exported = textWith(blank);
    let [current, expected, earlier] = [exported, blank, []];
    for (const [modified, { copy, words }] of rounds.entries()) {
      const withWords = (all) => [...all.slice(0, copy * 2), ...words, ...all.slice(copy * 2 + 2)];
      const file = { ...textWith(withWords(blank)), name: `/${copy}/Plan.md`, modified };
      const reading = await readRound({ exported, file, current, earlier, merge: mergeText });
      const isUntouched = file.body === exported.body && !earlier.some(({ name }) => name === file.name);
      if (reading.kind === "ambiguous") expect(isUntouched).toBe(true);
      if (isUntouched) continue;
      current = await mergeText({ base: reading.start, mine: file, theirs: current });
      expected = withWords(expected);
      expect(current).toEqual(textWith(expected));
      const digests = [digestOf(file), ...(reading.continues?.digests ?? [])];
      const record = { name: file.name, isOwn: true, modified, digests, text: async () => file };
      earlier = [record, ...earlier.filter((other) => other !== reading.continues)];
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
