import { expect, test } from "vitest";
import { findMentions } from "./mentions";

const people = Object.entries({
  lovelace: "Ada Lovelace",
  king: "Ada King",
  bo: "Bo",
  bo2: "Bo Li",
  zoe: "Zoë O'Neil",
  wei: "张伟",
  min: "김민수",
  nikos: "Κώστας Νίκος",
  sam1: "Sam Lee",
  sam2: "Sam Lee",
}).map(([id, name]) => ({ id, name, email: `${id}@example.com` }));

const found = (text) => findMentions(text, people).map(({ user_id, range }) => `${user_id} ${text.slice(...range)}`);

test.each([
  ["@Ada Lovelace and (@ada\u00a0king).", ["lovelace @Ada Lovelace", "king @ada\u00a0king"]],
  ["@Bo, @Bo Li's, @Bo Likes it", ["bo @Bo", "bo2 @Bo Li", "bo @Bo"]],
  ["@king@example.com. @sam2", ["king @king@example.com", "sam2 @sam2"]],
  ["@Zoe\u0308 and @ZOË O’NEIL", ["zoe @Zoe\u0308", "zoe @ZOË O’NEIL"]],
  ["请＠张伟看看 @김민수님", ["wei ＠张伟", "min @김민수"]],
  ["@ΚΏΣΤΑΣ ΝΊΚΟΣ", ["nikos @ΚΏΣΤΑΣ ΝΊΚΟΣ"]],
  ["@Bob @bo-bot @bo/tools @bo@else.org ask@bo.org https://example.com/@bo `@bo` @ Bo", []],
  ["It`s for @Bo\nand it`s late", ["bo @Bo"]],
])("%j", (text, expected) => expect(found(text)).toEqual(expected));

test("a name that could be several people is refused, with what to write instead", () => {
  expect(() => found("Ask @Ada")).toThrow("Write @lovelace@example.com or @king@example.com");
  expect(() => found("Ask @Sam Lee")).toThrow("has @Sam Lee, which could be several people");
});
