import fc from "fast-check";
import { expect, test } from "vitest";
import { diffWords, keepBoth, mergedText, mergeText } from ".";
import { scraps, traceable, traceableInPlace } from "./testing/documents";
import { conflictsOf, spell } from "./testing/outcomes";

const settings = { seed: Number(process.env.MERGE_SEED ?? 1), numRuns: Number(process.env.MERGE_RUNS ?? 1500) };
const holds = (name, arbitrary, check) => test(name, () => fc.assert(fc.property(arbitrary, check), settings));

const anySides = fc.oneof(scraps, traceable);
const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom("a", " ", "\r", "\n") }));
const answers = [(conflict) => conflict.mine, (conflict) => conflict.theirs, (conflict) => keepBoth(conflict, "body")];
const wordsOf = (text) => text.match(/\w+/g) ?? [];

const segmenter = new Intl.Segmenter();
function expectWholeCharacters(pieces) {
  const text = pieces.join("");
  const boundaries = [...segmenter.segment(text)].map(({ index }) => index).concat(text.length);
  let position = 0;
  for (const piece of pieces) {
    position += piece.length;
    expect(boundaries).toContain(position);
  }
}

const pairs = fc.oneof(anySides, fc.record({ base: anyText, mine: anyText }));

holds("one side unchanged gives the other exactly", pairs, ({ base, mine }) => {
  expect(mergedText(mergeText({ base, mine, theirs: base }))).toBe(mine);
  expect(mergedText(mergeText({ base, mine: base, theirs: mine }))).toBe(mine);
});

holds("the same edit twice applies once", pairs, ({ base, mine }) => {
  expect(mergedText(mergeText({ base, mine, theirs: mine }))).toBe(mine);
});

holds("swapping the sides changes neither whether it is clean nor the words", anySides, ({ base, mine, theirs }) => {
  const [merge, swapped] = [mergeText({ base, mine, theirs }), mergeText({ base, mine: theirs, theirs: mine })];
  expect(swapped.clean).toBe(merge.clean);
  if (merge.clean) expect(wordsOf(mergedText(swapped)).sort()).toEqual(wordsOf(mergedText(merge)).sort());
});

holds("no answer invents a word or runs two together", traceable, (sides) => {
  const known = wordsOf(`${sides.mine} ${sides.theirs}`);
  for (const answer of answers)
    expect(known).toEqual(expect.arrayContaining(wordsOf(mergedText(mergeText(sides), answer))));
});

holds(
  "a clean merge has every word that was added or that both kept, once, and no other",
  traceableInPlace,
  (sides) => {
    const merge = mergeText(sides);
    fc.pre(merge.clean);
    const [mine, theirs] = [wordsOf(sides.mine), wordsOf(sides.theirs)];
    const kept = [
      ...mine.filter((word) => word[0] === "m" || theirs.includes(word)),
      ...theirs.filter((word) => word[0] === "t"),
    ];
    expect(wordsOf(mergedText(merge)).sort()).toEqual(kept.sort());
  },
);

holds("a clean merge with moves neither drops nor repeats a word that both kept", traceable, (sides) => {
  const merge = mergeText(sides);
  fc.pre(merge.clean);
  const kept = wordsOf(sides.mine).filter((word) => wordsOf(sides.theirs).includes(word));
  expect(
    wordsOf(mergedText(merge))
      .filter((word) => kept.includes(word))
      .sort(),
  ).toEqual(kept.sort());
});

holds("no word that a side added is dropped by choosing that side, or both", traceable, (sides) => {
  const [mine, theirs, both] = answers.map((answer) => wordsOf(mergedText(mergeText(sides), answer)));
  const addedBy = (side) => wordsOf(sides[side]).filter((word) => word[0] !== "b");
  expect(mine).toEqual(expect.arrayContaining(addedBy("mine")));
  expect(theirs).toEqual(expect.arrayContaining(addedBy("theirs")));
  expect(both).toEqual(expect.arrayContaining([...addedBy("mine"), ...addedBy("theirs")]));
});

holds("a conflict offers two different texts", anySides, (sides) => {
  for (const { mine, theirs } of conflictsOf(mergeText(sides))) expect(mine).not.toBe(theirs);
});

holds("no chunk splits a character", scraps, (sides) => {
  for (const side of ["mine", "theirs"])
    expectWholeCharacters(mergeText(sides).chunks.map((chunk) => chunk.text ?? chunk[side]));
});

holds("the line ends of one side change only the line ends of the result", anySides, ({ base, mine, theirs }) => {
  fc.pre(theirs !== base && theirs.includes("\n"));
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  for (const answer of answers.slice(0, 2)) {
    const plain = mergedText(mergeText({ base, mine, theirs }), answer);
    expect(mergedText(mergeText({ base: crlf(base), mine, theirs: crlf(theirs) }), answer)).toBe(crlf(plain));
  }
});

holds("a diff rebuilds both texts", pairs, ({ base, mine }) => {
  const parts = diffWords(base, mine);
  expect([spell(parts, "added"), spell(parts, "removed")]).toEqual([base, mine]);
});

const graphemes = fc.record({ base: fc.string({ unit: "grapheme" }), mine: fc.string({ unit: "grapheme" }) });

holds("a diff splits no character", fc.oneof(scraps, graphemes), ({ base, mine }) => {
  const parts = diffWords(base, mine);
  for (const without of ["added", "removed"]) expectWholeCharacters(parts.map((part) => spell([part], without)));
});
