import { expect, test } from "vitest";
import { findMentions } from "@/lib/review/comments/mentions";
import { mentionOf, offerAt } from "./mentions";
import { partsOf } from "./text-parts";

const people = ["Ada Lovelace", "Ada", "Zoë O'Neil", "Sam Lee", "sam lee", "田中 太郎"].map((name, nth) => ({
  id: `${nth}`,
  name,
  email: `p${nth}@example.com`,
}));

test.each([
  ["Ask @ada", ["Ada Lovelace", "Ada"]],
  ["(@Ada Lo", ["Ada Lovelace"]],
  ["@zoe", ["Zoë O'Neil"]],
  ["@love", ["Ada Lovelace"]],
  ["@p3", ["Sam Lee"]],
  ["確認@田", ["田中 太郎"]],
  ["me@ada", undefined],
  ["meet @ ", undefined],
])("offers people for %j", (text, names) => {
  expect(offerAt(text, text.length, people)?.offered.map(({ name }) => name)).toEqual(names);
});

test("what is inserted for a person mentions that person alone", () => {
  for (const person of people) {
    expect(findMentions(`${mentionOf(person, people)} please`, people)).toMatchObject([{ user_id: person.id }]);
  }
});

test("only web addresses become links, without the punctuation around them", () => {
  const text = "(See https://a.org/x_(y)), javascript:alert(1) and <http://b.org>.";
  const parts = partsOf({ text, mentions: [] });
  expect(parts.map((part) => part.text).join("")).toBe(text);
  expect(parts.filter(({ kind }) => kind === "link").map((part) => part.text)).toEqual([
    "https://a.org/x_(y)",
    "http://b.org",
  ]);
});
