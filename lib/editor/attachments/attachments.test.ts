import { EditorState } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { linksIn } from "@/lib/markdown/links";
import { pathProblem } from "@/lib/paths";
import { attachmentPath, linkTo } from "./names";
import { addPlace, fillPlace, places } from "./places";

const noon = new Date(2026, 2, 9, 12, 5, 2);

test.each([
  ["image.png", "image-2026-03-09-120502.png"],
  ["Plan v1.2.PDF", "Plan v1.2.PDF"],
  ["notes.md.png", "notes.png"],
  ["../a:b?.tar.gz", "a b .tar.gz"],
  ["Makefile", "Makefile"],
])("%s is stored beside the page as %s", (name, stored) => {
  expect(attachmentPath("guides/Deploy.md", name, noon)).toBe(`guides/attachments/${stored}`);
});

test("a link is relative to where the page is now, and stays readable", () => {
  expect(linkTo("a/B/Page.md", "a/b/attachments/図 1.png")).toBe("![図 1](attachments/図%201.png)");
  expect(linkTo("a/moved/Page.md", "a/attachments/my_notes.pdf")).toBe("[my_notes.pdf](../attachments/my_notes.pdf)");
});

test("any name gives a valid path, and a link that leads to it", () => {
  const marks = fc.constantFrom(..."()[]<>!#%&;?*_`$~|\\\"' \u00a0.a/", "%20", "&amp;", ".png");
  const names = fc.oneof(fc.string({ unit: marks }), fc.string({ unit: "binary" }));
  const property = fc.property(names, (name) => {
    const path = attachmentPath("Page.md", name, noon);
    expect(pathProblem(path)).toBeUndefined();
    expect(linksIn(`See ${linkTo("Page.md", path)}.`).map(({ target }) => target)).toEqual([path]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("links land where their files were dropped, in order, whichever arrives first", () => {
  for (const order of ["abc", "cab", "bca"]) {
    let state = EditorState.create({ doc: "Look! Done", extensions: places });
    state = state.update({ effects: [..."abc"].map((id) => addPlace.of({ id, name: id, at: 5 })) }).state;
    state = state.update({ changes: [0, 5].map((from) => ({ from, insert: " typed " })) }).state;
    for (const id of order) state = state.update(fillPlace(state, id, `[${id}]`)).state;
    expect([state.doc.toString(), state.field(places)]).toEqual([" typed Look! [a] [b] [c] typed  Done", []]);
  }
});

test.each([
  ["^# Heading", "[a]\n\n# Heading"],
  ["^1. Step", "[a]\n\n1. Step"],
  ["```\ncode\n```^", "```\ncode\n```\n\n[a]"],
  ["- ^", "- [a]"],
  ["one^two", "one [a] two"],
  ["See ^.", "See [a]."],
])("a link leaves the meaning of %j alone", (marked, doc) => {
  const effects = addPlace.of({ id: "a", name: "a", at: marked.indexOf("^") });
  const { state } = EditorState.create({ doc: marked.replace("^", ""), extensions: places }).update({ effects });
  expect(state.update(fillPlace(state, "a", "[a]")).state.doc.toString()).toBe(doc);
});
