import { expect, test } from "vitest";
import { respell } from "../links/respell";
import { readMarkdown } from "./read-markdown";
import { withStoredLinks } from "./respellings";
import { bytesOf } from "./testing/samples";
import { writeMarkdown } from "./write-markdown";

const moved = (target, update = "New.md", syntax = "url") => ({ syntax, target, update });
const item = { collection: "documents", id: 1, version: 1, title: "T", created_at: "", updated_at: "" };

/** The body that is merged, once `edit` has changed the exported file. */
function merged(stored, respelled, edit = (text) => text) {
  const file = writeMarkdown("here", { ...item, body: respell({ body: stored, links: respelled }), respelled });
  const { body, origin } = readMarkdown("a.md", bytesOf(edit(file)), "here");
  return withStoredLinks(body, stored, origin.respelled);
}

const links = [moved("a b.md"), moved("a b"), moved("Old", "x/New", "wiki")];
const body = "[1](a%20b.md#top)\n\n[2](<a b.md>) [[Old|3]]\n\n[4](a%20b) [5][r] [6][r]\n\n[r]: a%20b.md\n";

test.each([
  ["nothing", "", ""],
  ["a link's text and heading", /\[1\](.*)#top/, "[one]$1#end"],
  ["one of two spellings, by removing it", /\[1\].*\n\n/, ""],
  ["the order", /(\[1\].*)(\n\n.*\n\n)(\[4\].*)/, "$3$2$1"],
  ["the text, by adding a link and code", "[1]", "[0](New.md) `[c](New.md)`\n\n[1]"],
])("each link gets its own spelling back when an edit changes %s", (_, from, to) => {
  expect(merged(body, links, (file) => file.replace(from, to))).toBe(body.replace(from, to));
});

test("replacing a respelled link throughout the file is an edit", () => {
  expect(merged("[a](a%20b)", links, (file) => file.replaceAll("New", "Other"))).toBe("[a](Other.md)");
});

test.each(["", "+++\na = 1\n+++\n"])("a long record is read whole, and a damaged one is refused: %j", (block) => {
  const many = Array.from({ length: 1000 }, (_, nth) => moved(`é${nth}.md`, `new/é${nth}.md`));
  const stored = block + many.map(({ target }) => `[a](${target})\n`).join("");
  expect(merged(stored, many)).toBe(stored);
  expect(() => merged(stored, many, (file) => file.replace("W1si", "W1"))).toThrow("keepboth_links");
});
