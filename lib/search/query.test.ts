import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery, ranksOf } from "./query";
import { termsOf } from "./terms";

/** What a database does with a match. */
function passes(match, terms) {
  if (match.term) return terms.some((term) => (match.isPrefix ? term.startsWith(match.term) : term === match.term));
  if (match.all) return match.all.every((part) => passes(part, terms));
  if (match.any) return match.any.some((part) => passes(part, terms));
  return passes(match.only, terms) && !passes(match.unless, terms);
}

const ranksFor = (typed, item) =>
  ranksOf(parseQuery(typed)).flatMap(({ match }, rank) => (passes(match, termsOf(item)) ? rank : []));

test.each([
  ['"Spring" AND title:bud', ["spring", "and", "title", "bud"], "bud"],
  ["c++", ["c++"], "c++"],
  ["東京で", ["東京", "京で"], undefined],
  ["plan to plan", ["plan", "to"], undefined],
  ["*:()", [], undefined],
])("%s is only words", (typed, words, prefix) => expect(parseQuery(typed)).toMatchObject({ words, prefix }));

test("ranks fall from the very title to a prefix in the body", () => {
  const items = [
    ["Spring plan", ""],
    ["A plan for spring", ""],
    ["Spring planting", ""],
    ["Spring", "the plan"],
    ["Notes", "spring plan"],
    ["Notes", "spring planting"],
  ];
  expect(items.flatMap(([title, body]) => ranksFor("spring plan", { title, body }))).toEqual([0, 1, 2, 3, 4, 5]);
});

test("an item that has the words is in exactly one rank, and any other in none", () => {
  const words = (minLength) =>
    fc.array(fc.constantFrom("a", "ab", "abc", "abcd", "b", "ba", "𐐨𐐩"), { minLength, maxLength: 3 });
  fc.assert(
    fc.property(words(1), words(1), words(0), (typed, title, body) => {
      const all = [...title, ...body];
      const has = typed.every((word, index) =>
        all.some((found) => (index === typed.length - 1 ? found.startsWith(word) : found === word)),
      );
      expect(ranksFor(typed.join(" "), { title: title.join(" "), body: body.join(" ") })).toHaveLength(has ? 1 : 0);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("every start of any word finds the text that holds it", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(..."aZé9ßй𐐨東京ガ서"), { minLength: 1, maxLength: 8 }), (characters) => {
      const item = { title: "Other", body: `Before ${characters.join("")}, after` };
      for (let end = 1; end <= characters.length; end++) {
        expect(ranksFor(characters.slice(0, end).join(""), item)).toHaveLength(1);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
