import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "./rows";

const rowsOf = (before, after) => compare({ title: "T", body: before }, { title: "T", body: after }).body;
const partsOf = (row) => row.parts ?? [{ kind: "same", text: row.text }];
const signs = { same: ["", ""], added: ["{+", "}"], removed: ["{-", "}"] };
const shown = (rows) =>
  rows.map((row) =>
    row.kind === "fold" ? row.lines : row.parts.map(({ kind, text }) => signs[kind].join(text)).join(""),
  );
const spelled = (rows, without) =>
  rows
    .flatMap(partsOf)
    .flatMap(({ kind, text }) => (kind === without ? [] : text))
    .join("");
const lines = (from, to) => Array.from({ length: to - from }, (_, index) => `Line ${from + index}\n`).join("");

test("a changed word comes with its line and its neighbours, and the rest is folded", () => {
  const around = (word) => `${lines(0, 10)}Meet on ${word} at noon.\n${lines(10, 20)}`;
  expect(shown(rowsOf(around("Monday"), around("Friday")))).toEqual([
    8,
    lines(8, 10),
    "Meet on {-Monday}{+Friday} at noon.\n",
    lines(10, 12),
    8,
  ]);
});

test("a changed number or date is one change", () => {
  expect(shown(rowsOf("Pay 4,000 by 2026-12-31.", "Pay 6,500 by 2027-01-15."))).toEqual([
    "Pay {-4,000}{+6,500} by {-2026-12-31}{+2027-01-15}.",
  ]);
});

test("added and removed lines have rows of their own", () => {
  expect(shown(rowsOf("One\nTwo\nThree\nFour\n", "One\nThree\nFour\nFive\n"))).toEqual([
    "One\n",
    "{-Two\n}",
    "Three\nFour\n",
    "{+Five\n}",
  ]);
});

test("a new title is compared by words, and an unchanged body is shown whole", () => {
  const body = lines(0, 20);
  const comparison = compare({ title: "Old plan", body }, { title: "New plan", body });
  expect(shown([comparison.title, ...comparison.body])).toEqual(["{-Old}{+New} plan", body]);
  expect(comparison.changed).toBe(true);
  expect(compare({ title: "A", body }, { title: "A", body })).toMatchObject({ title: undefined, changed: false });
});

test("the rows spell both texts exactly", () => {
  const text = fc
    .array(fc.constantFrom("a", "word", ",", " ", "\n", "\n", "\r\n", "😀", "雨", lines(0, 9), "x ".repeat(1500)), {
      size: "medium",
    })
    .map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, text, text, (start, old, now, end) => {
      const [before, after] = [start + old + end, start + now + end];
      const rows = rowsOf(before, after);
      expect([spelled(rows, "added"), spelled(rows, "removed")]).toEqual([before, after]);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test.each([
  ["one long line", "word ".repeat(40_000), `${"word ".repeat(20_000)}new ${"word ".repeat(20_000)}`],
  ["no spaces", `a${"😀".repeat(50_000)}`, `b${"😁".repeat(50_000)}`],
  ["only line ends", "", "\n".repeat(50_000)],
  ["every line changed", lines(0, 5000), lines(0, 5000).replaceAll("Line", "Row")],
])("%s: rows stay short and split no character", (_, before, after) => {
  for (const row of rowsOf(before, after).filter(({ kind }) => kind !== "fold")) {
    const texts = row.parts.map(({ text }) => text);
    expect(texts.join("").length).toBeLessThan(6100);
    expect(texts.join("").split("\n").length).toBeLessThan(100);
    expect(texts.some((text) => /\p{Cs}/u.test(text))).toBe(false);
  }
});
