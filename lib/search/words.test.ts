import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "./fold";
import { scanWords } from "./words";

function scanned(text) {
  const found = [];
  scanWords(text, (word, kind, start, end) => found.push({ word, kind, written: text.slice(start, end) }));
  return found;
}

const wordsOf = (text) => scanned(text).map(({ word }) => word);

test.each([
  ["Crème BRÛLÉE", "creme brulee"],
  ["Straße Łódź Æon", "strasse lodz aeon"],
  ["ＷＩＤＥ ﬁle", "wide file"],
  ["ΟΔΥΣΣΕΑΣ", "οδυσσεασ"],
  ["ёлка мой", "елка мой"],
  ["ｶﾞﾗｽ", "ガラス"],
])("%s folds to %s", (text, folded) => expect(fold(text)).toBe(folded));

test("punctuation parts words, and a word keeps the place where it was written", () => {
  expect(scanned("**Re\u0301sume\u0301**: a_b").map(({ word, written }) => [word, written])).toEqual([
    ["resume", "Re\u0301sume\u0301"],
    ["a", "a"],
    ["b", "b"],
  ]);
});

test("unspaced scripts give each character, and each pair that is not parted", () => {
  expect(wordsOf("東京で、go会")).toEqual(["東", "京", "東京", "で", "京で", "go", "会"]);
});

test("c++ and f# are names, but a sum and a fragment are not", () => {
  expect(wordsOf("C++17 F# a+b x#y")).toEqual(["c", "c++", "17", "f", "f#", "a", "b", "x", "y"]);
});

test.each([
  ["getUserName", ["getusername", "get", "getuser", "user", "username", "name"]],
  ["HTTPServer", ["httpserver", "http", "server"]],
  ["utf8Décor", ["utf8decor", "utf8", "decor"]],
  ["URLs PLAIN Plain", ["urls", "plain", "plain"]],
])("%s gives the whole word, then its parts", (text, words) => expect(wordsOf(text)).toEqual(words));

test("a long word is cut between characters", () => {
  expect(wordsOf(`a${"𐐨".repeat(100)}`)).toEqual([`a${"𐐨".repeat(31)}`]);
});

test("no word holds anything that an engine would read as syntax", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 200 }), (text) => {
      for (const word of wordsOf(`${text} ﷺ ⑴ ℀ ＂x＼`)) expect(word).toMatch(/^[^\s"'\\:*^=&|!()\p{Cs}]+$/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});
