import { expect, test } from "vitest";
import { plainQuote } from "./plain-quote";

test.each([
  ["Buy **«fish** &amp; chips».", "fish & chips"],
  ["See [«the guide](https://x.org/guide) and `klog»`.", "the guide and klog"],
  ["«## A [link](/to)»", "A link"],
  ["«- one\n- two\n\n> three»", "one two three"],
  ["|«a|b|\n|-|-|\n|c»|d|", "a b c"],
  ["Call `«__init__»` first", "__init__"],
  ["```py\na = 1\n\n«__init__ * b»\n```", "__init__ * b"],
  ["```\na\n```\n\n«*b*»", "b"],
  ["[a](https://«x.org) and» b", "x.org) and"],
  ["---\n«owner: *tea*»\n---\nText", "owner: *tea*"],
  ["«so $x^2$ 😀»", "so $x^2$ 😀"],
])("%j is quoted as %j", (marked, plain) => {
  const [before, quote, after] = marked.split(/[«»]/);
  expect(plainQuote(quote, `${before}edited${after}`, [before.length, before.length + 6])).toBe(plain);
});
