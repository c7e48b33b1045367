import { expect, test } from "vitest";
import { align } from "./align";
import { SourceMap } from "./source-map";

const textOf = (glyphs) => glyphs.map(({ unit }) => unit).join("");

/** In each source, « and » stand around the last place where a reader sees `words`. */
test.each([
  ["the plan and «the plan»", "theplan"],
  ["[see](https://x.org/plan 'plan') «plan»", "plan"],
  ["[«plan»](plan) ![plan](plan.png)", "plan"],
  ["[a][plan] «plan»\n\n[plan]: /plan", "plan"],
  ["1. one\n2. «2»", "2"],
  ["- [x] «x»", "x"],
  ["«fish &amp; chips\\!»", "fish&chips!"],
  ["&amp; «amp»", "amp"],
  ["***«a** b* c» * d", "abc"],
  ["a ~~b~~ ==«b»== _ c", "b"],
  ["`` `«a»` `` b", "a"],
  ["```js\r\nlet a;\r\n«js»\r\n```\r\n", "js"],
  ["> - a\n>\n>   ```\n>   a\n>   \t«a»\n>   ```", "a"],
  ["\uFEFF---\r\ntitle: plan\r\n---\r\n\r\n«one\r\nplan» <!-- plan -->", "oneplan"],
  ["| a | a |\n| - | - |\n| a \\| a | «a» |", "a"],
  ['<p title="plan">«plan» <b class="plan">b</b></p>', "plan"],
  ['<span title="b">«b»</span> Option<T>', "b"],
  ["[[Plan|«Plan»]] $Plan$", "Plan"],
  ["<https://a.org> «https://a.org».", "https://a.org"],
  ["> [!NOTE]\n> «Note»", "Note"],
  ["# «😀 one #\n\ntwo»\n===", "😀onetwo"],
])("finds the source of what is shown: %j", (marked, words) => {
  const source = marked.replace(/[«»]/g, "");
  const glyphs = new SourceMap(source).between(0, Infinity);
  const at = textOf(glyphs).lastIndexOf(words);
  expect([glyphs[at]?.from, glyphs[at + words.length - 1]?.to]).toEqual([marked.indexOf("«"), marked.indexOf("»") - 1]);
});

test("gives footnotes apart, in the order of their use", () => {
  const map = new SourceMap("[^a]: first\n\nOne[^b] two^[in place] three[^a]\n\n[^b]: second\n\n[^c]: unused");
  expect(textOf(map.between(0, Infinity))).toBe("Onetwothree");
  expect(textOf(map.footnotes())).toBe("secondinplacefirst");
});

test("gives the text below a hidden title its own source, and added words none", () => {
  const glyphs = new SourceMap("<div><h1>Plan</h1>Plan</div>").between(0, Infinity);
  expect(align("Plan!", glyphs).map((glyph) => glyph?.from)).toEqual([18, 19, 20, 21, undefined]);
});
