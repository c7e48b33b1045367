import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery } from "./query";
import { quotationOf } from "./quotation";
import { bestMatchIn, marksIn, snippetAt } from "./snippet";

const marked = (text, typed) => marksIn(text, parseQuery(typed)).map(([start, end]) => text.slice(start, end));
const markOf = (text, typed) => bestMatchIn(text, parseQuery(typed)).mark;
const filler = (count) => "Filler text. ".repeat(count);

test("marks cover words as they were written, and join where they touch", () => {
  expect(marked("😀 The CAFÉ opens, cafeteria too", "cafe op")).toEqual(["CAFÉ", "opens"]);
  expect(marked("明日は東京で会議", "東京で")).toEqual(["東京で"]);
  expect(marked("c, C++ and C#", "c++")).toEqual(["C++"]);
  expect(marked("getUserName of Müller", "mueller user")).toEqual(["User", "Müller"]);
});

test("the snippet is where the words stand together, on one line", () => {
  const text = `spring ${filler(50)}the budget\n\nfor spring ${filler(50)}`;
  expect(snippetAt(text, markOf(text, "spring budget")[0])).toMatch(/^….*the budget for spring .*…$/);
});

test("an identifier is a better match than its words", () => {
  const text = "It can hold, says can_hold.";
  expect(text.slice(...markOf(text, "can_hold"))).toBe("can_hold");
});

test("a quotation grows until nothing earlier reads the same, and stays in its block", () => {
  const text = "Heading\n\nPrune the\npear in March, when it is dry.\n\nNext";
  expect(quotationOf(text, markOf(text, "the pear"), "")).toBe("the pear");
  expect(quotationOf(text, markOf(text, "the pear"), "All the **pears**")).toMatch(/^Prune the pear in March[^N]*$/);
});

test("a snippet is short and splits no character", () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom("😀", "𠮷", "a"), { minLength: 300, maxLength: 400 }),
      fc.nat(300),
      (text, at) => {
        const snippet = snippetAt(text.join(""), at);
        expect(snippet).not.toMatch(/\p{Cs}/u);
        expect(snippet.length).toBeLessThan(210);
      },
    ),
    { seed: 1 },
  );
});
