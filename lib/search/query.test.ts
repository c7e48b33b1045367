import { expect, test } from "vitest";
import { parseQuery } from "./query";

test.each([
  ['"Spring" AND title:bud', ["spring", "and", "title", "bud*"]],
  ['spring "bud"', ["spring", "bud"]],
  ["c++", ["c++*"]],
  ["東京都", ["東京", "京都"]],
  ["plan to plan", ["plan", "to"]],
  ["Müller", ["muller,mueller*"]],
  ["*:()", []],
])("%s asks for %j", (typed, words) => {
  expect(parseQuery(typed).words.map(({ spellings, isOpen }) => `${spellings}${isOpen ? "*" : ""}`)).toEqual(words);
});

test.each([
  ['a "b c" d "e"', ["b c", "e"]],
  ["“a b” „c d“ «e f»", ["a b", "c d", "e f"]],
  ["「東京」で『会議』", ["東 京", "会 議"]],
  ['"a b" "c d', ["a b"]],
  ['"" a ” b', []],
])("%s has the phrases %j", (typed, phrases) => {
  expect(parseQuery(typed).quoted.map((tokens) => tokens.map(({ word }) => word).join(" "))).toEqual(phrases);
});
