import fc from "fast-check";
import { expect, test } from "vitest";
import { entryOf } from "./entry";
import { parseQuery } from "./query";
import { evidenceOf, scoreOf } from "./score";
import { tiersOf } from "./tiers";

/** What a database does with a match. */
function passes(match, terms) {
  if (match.term) return terms.some((term) => (match.isPrefix ? term.startsWith(match.term) : term === match.term));
  if (match.all) return match.all.every((part) => passes(part, terms));
  if (match.any) return match.any.some((part) => passes(part, terms));
  return passes(match.only, terms) && !passes(match.unless, terms);
}

/** The tiers that take an item, and its score. */
function judge(typed, { title = "Notes", path = "0.md", body = "" }) {
  const query = parseQuery(typed);
  const { terms, sketch } = entryOf({ title, path, body });
  const item = evidenceOf(query, { title, path, sketch });
  const has = (match) => passes(match, terms.split(" "));
  const tiers = tiersOf(query).flatMap((tier, number) => {
    if (tier.favoured.some(has)) expect(has(tier.match)).toBe(true);
    return has(tier.match) && tier.belongs(item) ? number : [];
  });
  return { tiers, score: scoreOf(query, item) };
}

const matches = (typed, body) => judge(typed, { body }).tiers.length > 0;
const filler = (count) => " Other words here.".repeat(count);

test.each([
  [
    "spring plan",
    [
      { title: "Spring plan" },
      { path: "a/spring-plan.md" },
      { title: "Spring planting" },
      { title: "Our spring plan" },
      { body: "## The spring plan" },
      { body: "the *spring*\n[plan](a.md)" },
      { title: "A plan for spring" },
      { title: "Spring", body: "the plan" },
      { body: `plan for spring${filler(20)}` },
      { body: `plan${filler(20)} for spring` },
      { body: "spring planting" },
    ],
  ],
  [
    "pears",
    [
      { title: "On pears" },
      { title: "On apples, plums and pears" },
      { path: "pears/0.md" },
      { body: "## Pears" },
      { body: `pears, pears and pears${filler(20)}` },
      { body: `pears${filler(20)}` },
      { body: `pears${filler(200)}` },
      { body: "<!-- pears -->" },
      { body: "countPears" },
    ],
  ],
  ["can_hold", [{ body: "`can_hold`" }, { body: "can_hold_more" }, { title: "We can hold" }, { title: "Hold, can" }]],
  ["10.0.4.17", [{ body: "at 10.0.4.17." }, { title: "At 10.4.0.17" }, { body: "10.0.4.170" }]],
  ["会議室", [{ body: "その会議室で" }, { title: "議室と会議" }]],
])("%s ranks its matches in order", (typed, items) => {
  const places = items.map((item) => judge(typed, item)).map(({ tiers: [tier], score }) => tier * 1e7 - score);
  expect(places.filter(Number.isNaN)).toEqual([]);
  expect(places).toEqual([...new Set(places)].sort((a, b) => a - b));
});

test("an item that has the words and phrases is in exactly one tier, and any other in none", () => {
  const words = (minLength) =>
    fc.array(fc.constantFrom("a", "ab", "abc", "abcd", "b", "ba", "𐐨𐐩"), { minLength, maxLength: 4 });
  const between = fc.constantFrom(" ", "_", ", ");
  fc.assert(
    fc.property(words(1), words(1), words(0), between, between, fc.nat(4), (typed, title, body, gap, space, quoted) => {
      const phrase = typed.slice(0, quoted);
      const isOpen = (index) => index === typed.length - 1 && index >= quoted;
      const hasWords = typed.every((word, index) =>
        [...title, ...body].some((found) => (isOpen(index) ? found.startsWith(word) : found === word)),
      );
      const hasPhrase =
        !quoted || [title, body].some((text) => ` ${text.join(" ")} `.includes(` ${phrase.join(" ")} `));
      const query = `"${phrase.join(gap)}" ${typed.slice(quoted).join(gap)}`;
      const { tiers } = judge(query, { title: title.join(" "), body: body.join(space) });
      expect(tiers).toHaveLength(hasWords && hasPhrase ? 1 : 0);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("every start of any word finds the text that holds it, and so does all of it in quotes", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(..."aZé9ßüй𐐨東京ガ서"), { minLength: 1, maxLength: 8 }), (characters) => {
      const body = `Before ${characters.join("")}, after`;
      for (let end = 1; end <= characters.length; end++) {
        expect(matches(characters.slice(0, end).join(""), body)).toBe(true);
      }
      expect(matches(`“${body}”`, body)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['"東京で会議"', "東京で\n会議", "会議は東京で、で会う"],
  ['"東京 会議"', "東京会議", "会議 東京"],
  ['"a poet"', "a poet", "a pot, poet"],
  ['"plan"', "plan", "planet"],
  ['"on github now"', "on GitHub now", "now on GitHub"],
  ["user name", "getUserName", "getusername"],
  ["believable", "**un**believable", "unbelievable"],
  ['"example org"', "[a](https://example.org)", "[example](org)"],
  ['"owner ada"', "---\nowner: Ada\n---", "owner <!-- Ada -->"],
])("%s finds %j, but not %j", (typed, found, missed) => {
  expect([matches(typed, found), matches(typed, missed)]).toEqual([true, false]);
});

test("a phrase is found after thousands of other uses of its words", () => {
  const body = "pear and plum and ".repeat(1500);
  expect([matches('"pear plum"', `${body}pear plum`), matches('"pear and and"', body)]).toEqual([true, false]);
});

test("a word is found wherever a long line is cut", () => {
  for (let at = 1990; at < 2005; at++) {
    expect(matches("東京", `${"あ".repeat(at)}東京${"あ".repeat(50)}`), `${at}`).toBe(true);
    expect(matches('"big zymology"', `${filler(200).slice(0, at)} big zymology ${filler(9)}`), `${at}`).toBe(true);
  }
});
