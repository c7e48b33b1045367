import { expect, test } from "vitest";
import { findPassage } from "./find-passage";

test.each([
  ["can", "A scan «can» help."],
  ["SPARE  key", "A key, and the «spare\nkey»."],
  ["Hold", "See can«Hold»."],
  ["a.b(c)[", "axb(c)[ or «a.b(c)[»"],
  ["hello **world**", "Hello. «Hello, world»!"],
  ["東京", "私は«東京»へ"],
  ["the gone certificate", "the «certificate»"],
  ["absent", "Nothing here"],
  [" ", "a b"],
])("%j is found in %j", (query, marked) => {
  const expected = marked.includes("«") ? [marked.indexOf("«"), marked.indexOf("»") - 1] : undefined;
  expect(findPassage(marked.replace(/[«»]/g, ""), query)).toEqual(expected);
});
