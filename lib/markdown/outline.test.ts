import { expect, test } from "vitest";
import { headingsOf } from "./headings";
import { findSection, outlineOf } from "./outline";

const sectionsOf = (source) =>
  Object.fromEntries(outlineOf(source).map(({ id, from, to }) => [id, source.slice(from, to)]));

test.each(["\n", "\r\n", "\r"])("a section runs to the next heading of its level or above, with %j", (end) => {
  const parts = [
    "\uFEFF---\n# not: this\ntitle: A\n---\n",
    "Guide\n=====\n\n",
    "## Notes\n\n```sh\n# nor this\n```\n\n<!--\n## nor this\n-->\n\n",
    "### Größe *und* `Maß`\n\n",
    "Notes\n---\nAgain\n",
    "# 今天",
  ].map((part) => part.replaceAll("\n", end));
  expect(sectionsOf(parts.join(""))).toEqual({
    guide: parts.slice(1, 5).join(""),
    notes: parts[2] + parts[3],
    "größe-und-maß": parts[3],
    "notes-1": parts[4],
    今天: parts[5],
  });
});

test("a heading in a quotation, a list or a footnote ends with it, and ends no section around it", () => {
  const source = "## A\n\n> # Quoted\n> text\n\n- # Listed\n  text\n- next[^1]\n\n[^1]: # Noted\n\nEnd\n\n## B\n";
  expect(sectionsOf(source)).toEqual({
    a: source.slice(0, -5),
    quoted: "> # Quoted\n> text\n\n",
    listed: "- # Listed\n  text\n",
    noted: "[^1]: # Noted\n\n",
    b: "## B\n",
  });
});

test("a heading in raw HTML starts with the tags that open around it", () => {
  const [first, second] = [
    '<div align="center">\n  <h1>One</h1>\n</div>\n\nText\n\n',
    "<details>\n\n# Two\n\n</details>",
  ];
  expect(sectionsOf(first + second)).toEqual({ one: first, two: second });
});

test("the ids are the reading view's, and any spelling of a link finds them", () => {
  const source = "# Café au lait\n# _private\n# 🎉\n#\n# Café au lait\n";
  const outline = outlineOf(source);
  expect(outline.map(({ id, level, title }) => ({ id, level, text: title }))).toEqual(headingsOf(source));
  const found = ["#Cafe\u0301 au lait", "_private", "café-au-lait-1", "tea"].map((name) => findSection(outline, name));
  expect(found).toEqual([outline[0], outline[1], outline[4], undefined]);
});
