import { ChangeSet } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { apply, liveTextOf } from "./text";
import { transform } from "./transform";

const textOf = (body) => liveTextOf({ title: "", body });

function bothOrders(body, ...specs) {
  const [a, b] = specs.map((spec) => ({ body: ChangeSet.of(spec, body.length) }));
  const { earlier, later } = transform(a, b);
  return [apply(apply(textOf(body), a), later), apply(apply(textOf(body), b), earlier)].map(({ body }) => `${body}`);
}

test("both orders give one text, which holds all that either inserted", () => {
  const body = "ab\ncd\n\nef";
  const edits = (mark) =>
    fc.array(
      fc
        .tuple(fc.nat(body.length), fc.nat(3), fc.constantFrom("", mark, `\n${mark}`, `${mark}\n`))
        .map(([from, length, insert]) => ({ from, to: Math.min(body.length, from + length), insert })),
      { maxLength: 3 },
    );
  const property = fc.property(edits("X"), edits("Y"), (a, b) => {
    const [one, other] = bothOrders(body, a, b);
    expect(one).toBe(other);
    expect(one.replace(/[^XY]/g, "")).toHaveLength([...a, ...b].filter(({ insert }) => insert).length);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  ["line", { from: 4, insert: "\nbot" }, "lines\nbot"],
  ["line\n", { from: 5, insert: "bot\n" }, "line\nbot\ns"],
])("a key and a new line at one place stay on their own lines, whichever came first", (body, line, expected) => {
  const key = { from: line.from, insert: "s" };
  expect([...bothOrders(body, line, key), ...bothOrders(body, key, line)]).toEqual(Array(4).fill(expected));
});

test("a replacement that two people make at once is made once", () => {
  const tick = { from: 3, to: 4, insert: "x" };
  expect(bothOrders("- [ ] Go", tick, tick)).toEqual(Array(2).fill("- [x] Go"));
  const item = (text) => [
    { from: 4, insert: `\n2. ${text}` },
    { from: 5, to: 6, insert: "3" },
  ];
  expect(bothOrders("1. a\n2. z", item("b"), item("c"))).toEqual(Array(2).fill("1. a\n2. b\n2. c\n3. z"));
});

test("both orders give one text when changes share replacements", () => {
  const body = "ab\ncd";
  const edit = fc
    .tuple(fc.nat(body.length), fc.nat(2), fc.constantFrom("", "X", "\nX"))
    .map(([from, length, insert]) => ({ from, to: Math.min(body.length, from + length), insert }));
  const edits = fc.array(edit, { maxLength: 2 });
  const property = fc.property(edits, edits, edits, (shared, a, b) => {
    const [one, other] = bothOrders(body, [...shared, ...a], [...shared, ...b]);
    expect(one).toBe(other);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
