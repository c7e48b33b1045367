import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json";

const parse = (text) => parseJson(Buffer.from(text));

test("strings and integers are read as JSON.parse reads them", () => {
  const awkward = fc.string({ unit: fc.constantFrom('"', "\\", "[", "{", ",", "1.0", "e5", "é", "\n") });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      awkward,
      fc.maxSafeInteger(),
      fc.array(tie("value")),
      fc.dictionary(awkward, tie("value")),
    ),
  }));
  fc.assert(
    fc.property(value, (json) => {
      expect(parse(JSON.stringify(json))).toEqual(json);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a number with a point or an exponent is never an integer", () => {
  expect(parse("[1.0, -1.0, 1e0, 1E+2, 0.0, 100]").map(Number.isInteger)).toEqual([
    false,
    false,
    false,
    false,
    false,
    true,
  ]);
});

test("a fraction keeps its value", () => {
  expect(parse("[0.25, -1.5, 15e-1]")).toEqual([0.25, -1.5, 1.5]);
});

test.each(["01.5", "01.0", "1.0.5", "1.", "1.5.5", "1e", "1.0e", "[1.0 2.0]", '"open', "1.0 x"])(
  "%s stays invalid",
  (text) => {
    expect(() => parse(text)).toThrow("not valid JSON");
  },
);

test("millions of tiny values are refused before they are built", () => {
  expect(() => parse(`[${"{},".repeat(1_000_000)}0]`)).toThrow("too many JSON values");
});
