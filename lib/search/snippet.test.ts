import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery } from "./query";
import { findPassage, marksIn, snippetAt } from "./snippet";

const marked = (text, typed) => marksIn(text, parseQuery(typed)).map(([start, end]) => text.slice(start, end));
const snippetOf = (body, typed) => snippetAt(body, findPassage(body, parseQuery(typed)));
const filler = (count) => "Filler text. ".repeat(count);

test("marks cover words as they were written, and join where they touch", () => {
  expect(marked("😀 The CAFÉ opens, cafeteria too", "cafe op")).toEqual(["CAFÉ", "opens"]);
  expect(marked("明日は東京で会議", "東京で")).toEqual(["東京で"]);
  expect(marked("c, C++ and C#", "c++")).toEqual(["C++"]);
});

test("the snippet is where the words stand together, on one line", () => {
  const body = `spring ${filler(50)}the spring\n\nbudget ${filler(50)}`;
  expect(snippetOf(body, "spring budget")).toMatch(/^….*the spring budget .*…$/);
});

test("a match in the title alone shows the opening", () => {
  expect(snippetOf(`## Opening words. ${filler(50)}`, "absent")).toMatch(/^Opening words\..*…$/);
});

test("a word is found on either side of the border between two blocks, and across it", () => {
  for (let at = 7980; at < 8420; at += 7) {
    expect(snippetOf(`${filler(700).slice(0, at)} Zymölogy ${filler(700)}`, "zymology"), `${at}`).toContain("Zymölogy");
  }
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
