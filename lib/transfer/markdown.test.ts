import fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { findFrontMatter } from "../markdown/front-matter";
import { pathProblem } from "../paths";
import { datesOf } from "./dates";
import { isPageName, whyHidden } from "./file-kinds";
import { pagePathOnDisk, pathInWorkspace } from "./names";
import { readMarkdown } from "./read-markdown";
import { anyBody, anyTitle, bytesOf } from "./testing/samples";
import { writeMarkdown } from "./write-markdown";

const read = (text, path = "notes/File name.md") =>
  readMarkdown(path, typeof text === "string" ? bytesOf(text) : text, "here");
const dates = { created: "2019-01-02T03:04:05.678Z", updated: "2020-01-02T03:04:05.678Z" };
const item = {
  created_at: dates.created,
  updated_at: dates.updated,
  collection: "articles",
  id: 7,
  version: 3,
  visibility: "private",
  title: "Plan",
  body: "Text\n",
};
const exported = (changes = {}, workspace = "here") => writeMarkdown(workspace, { ...item, ...changes });

const runs = { seed: 1, numRuns: 500 };

/** The fields of the one block, as a library reads them. */
function fieldsIn(text) {
  const { format, start, end, rest } = findFrontMatter(text);
  expect(findFrontMatter(text.slice(rest))).toBeUndefined();
  const source = text.slice(start, end).replace(/\r\n?/g, "\n");
  return format === "yaml" ? parse(source, { version: "1.1" }) : parseToml(source);
}

describe("an exported file", () => {
  test("has one valid block, reads back exactly, and a parser agrees on its title", () => {
    const property = fc.property(anyTitle, anyBody, fc.constantFrom("team", "private"), (title, body, visibility) => {
      const text = exported({ title, body, visibility }, "elsewhere");
      expect(read(text)).toEqual({ collection: "articles", visibility, title, body, dates, exportedAs: "articles/7" });
      const fields = fieldsIn(text);
      expect(fields.keepboth_title ?? fields.title).toBe(title);
    });
    fc.assert(property, runs);
  });

  test("has a path that every file system takes, and that an import does not skip", () => {
    const property = fc.property(fc.array(anyTitle, { minLength: 1, maxLength: 40, size: "max" }), (parts) => {
      const stored = pathInWorkspace(parts.join("/"));
      expect(pathProblem(stored)).toBeUndefined();
      const path = pagePathOnDisk(stored);
      expect([whyHidden(path), isPageName(path)]).toEqual([undefined, true]);
      for (const name of path.split("/")) {
        expect(name).not.toMatch(/[\p{Cc}<>:"\\|?*\u202e]|[ .]$|^(con|nul) *(\.|$)/iu);
        expect(name.isWellFormed() && Buffer.byteLength(name) < 250).toBe(true);
      }
    });
    fc.assert(property, { ...runs, numRuns: 200 });
  });

  test.each([
    ["YAML", "---\ntitle: Plan\n# Why\ntags:   [a]\n---\nText"],
    ["TOML", "+++\ntitle = 'Plan'\n# Why\ntags =   ['a']\n+++\nText"],
  ])("shares its block with the body's %s, and edits to either come back", (_, body) => {
    const text = exported({ body });
    expect(fieldsIn(text)).toMatchObject({ title: "Plan", workspace: "here", id: 7, version: 3, tags: ["a"] });
    const edit = (source) => source.replace("Plan", "Plans").replace("Why", "How");
    expect(read(edit(text))).toMatchObject({ title: "Plans", body: edit(body), origin: { id: 7, version: 3 } });
  });

  test("leaves the body's own keys to it, and shows no reader half of ours", () => {
    const body = "---\ntitle: Own\nversion: 2\n---\n";
    const text = exported({ body });
    const fields = fieldsIn(text);
    expect(fields).toMatchObject({ title: "Own", version: 2, keepboth_title: "Plan", keepboth_version: 3 });
    expect([fields.id, fields.workspace]).toEqual([undefined, undefined]);
    const edited = read(text.replace("version: 2", "version: 9"));
    expect(edited).toMatchObject({ title: "Plan", body: body.replace("2", "9"), origin: { id: 7, version: 3 } });
  });

  test("of the first release, with two blocks, reads as it did", () => {
    const body = "---\ntitle: Own\nid: 1\ncreated: 2019-01-02\n---\nText";
    const text = `---\ntitle: Plan\nworkspace: here\ncollection: articles\nid: 7\nversion: 3\n---\n${body}`;
    const expected = { title: "Plan", body, dates: { created: "2019-01-02" }, origin: { id: 7, version: 3 } };
    expect(read(text)).toMatchObject(expected);
  });

  test("names its origin only in its own workspace", () => {
    expect(read(exported()).origin).toMatchObject({ id: 7, version: 3 });
    expect(read(exported({}, "none")).origin).toBeUndefined();
    expect(read(exported().replace("workspace: here\n", "")).origin).toBeUndefined();
  });

  test("keeps fields that someone added", () => {
    const text = exported().replace("id: 7\n", "tags:\n- a # first\nid: 7\n");
    expect(read(text).body).toBe("---\ntags:\n- a # first\n---\nText\n");
  });

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a title that is not YAML", (text) => text.replace("Plan", "Plan: [Q3")],
    ["no workspace", (text) => text.replace("workspace: here\n", "")],
    ["a line above it", (text) => `Note\n${text}`],
    ["no closing line", (text) => text.replace("---\nText", "Text")],
    ["a misspelt visibility", (text) => text.replace("private", "privat")],
  ])("stays private with %s", (_, change) => expect(read(change(exported({}, "another"))).visibility).toBe("private"));

  test.each([
    ["a line above it", (text) => `Note\n${text}`],
    ["words before its opening line", (text) => `Note ${text}`],
    ["a page above it, with CRLF", (text) => `${"Note\n".repeat(5000)}${text}`.replaceAll("\n", "\r\n")],
    ["other front matter above it", (text) => `---\ntags: [a]\n---\n${text}`],
    ["a line of prose first in it", (text) => text.replace("title:", "Note\ntitle:")],
    ["no opening line", (text) => text.slice(4)],
    ["no closing line", (text) => text.replace("---\nText", "Text")],
  ])("is not taken for a new file with %s", (_, change) => {
    expect(() => read(change(exported()))).toThrow(/front matter.*is not the first thing/);
  });

  test("may be quoted as code in another file", () => {
    expect(read(`An example:\n\n\`\`\`\n${exported()}\`\`\`\n`).origin).toBeUndefined();
  });

  test.each([
    ["version: 3", "version: three", /version in its front matter/],
    ["id: 7\n", "", /id in its front matter/],
    ["articles", "posts", /documents or articles/],
    ["Plan", "x".repeat(501), /title must be at most 500/],
  ])("is refused when %j is spoilt", (from, to, cause) => {
    expect(() => read(exported().replace(from, to))).toThrow(cause);
  });
});

describe("any other file", () => {
  test.each([
    ["---\ntitle: Stated\ntags: [a]\n---\n# Heading\n", "Stated"],
    ["\n--- \nTitle: 1.10\n...\n", "1.10"],
    ["---\ntitle: Plan: Q3\n---\n", "Plan: Q3"],
    ["---\ntitle: [WIP] Plan\n---\n", "[WIP] Plan"],
    ["---\ntitle: >\n  Folded\n  words\n---\n", "Folded words"],
    ["---\n# A comment\ntitle:\nid: 3\nversion: 2\n---\n# Top level ##\n", "Top level"],
    ['+++\n# A comment\ntitle = "Say \\"hi\\"" # why\n+++\n# Heading', 'Say "hi"'],
    ['+++\ntitle = """\nLong\n"""\n+++\n', "Long"],
    ['+++\n# A comment\n[menu]\ntitle = "Entry"\n+++\n', "File name"],
    ["## Second level\n", "File name"],
    ["Text first.\n\n# Later\n", "File name"],
    ["Second level\n---\n", "File name"],
    ['<h1 align="center">\n  Centred\n</h1>\n', "Centred"],
    ["# Marked <!-- omit in toc -->\n", "Marked"],
    ["---\n\n# Between rules\n\nText\n\n---\n", "File name"],
    ["\n<!--\n# hidden\n-->\nUnderlined\n===\n", "Underlined"],
    ["# **Bold** [link](x) `a<b` &amp; C# ![badge](y)\n", "Bold link a<b & C#"],
    [`# ${"x".repeat(600)}`, `${"x".repeat(499)}…`],
    ["```sh\n# comment\n```\n", "File name"],
    ["#tag\n\n- item\n---\n", "File name"],
    ["", "File name"],
  ])("%j is kept whole, and titled", (body, title) => {
    expect(read(body)).toEqual({ collection: "documents", visibility: "team", title, body, dates: {} });
  });

  test("takes a title from a macOS file name in composed form", () => {
    expect(read("Text", "a.zip/Cafe\u0301 v1.2.MD").title).toBe("Café v1.2");
  });

  const saved = "2021-06-01T00:00:00.000Z";
  test.each([
    ["created: 2019-10-20 06:00:00Z\nupdated: 2020-01-05 09:30", "2019-10-20T06:00", "2020-01-05T09:30"],
    ["date: 2019-10-20 06:00:00 +0130", "2019-10-20T04:30", saved],
    ["lastmod: '2020-01-05T09:30:00.5-05:00'", "2020-01-05T14:30:00.500", "2020-01-05T14:30:00.500"],
    ["date created: Sunday, October 20th 2019, 6:00:00 pm", "2019-10-20T18:00", saved],
    ["Created: 20 Oct 2022", "2022-10-20T00:00", "2022-10-20T00:00"],
    ["updated: 1700000000000", saved, "2023-11-14T22:13:20"],
    ["tags: [a]", saved, saved],
  ])("with %j has its dates, else the file's", (fields, created, updated) => {
    expect(datesOf(read(`---\n${fields}\n---\n`).dates, Date.parse(saved))).toEqual({
      created_at: expect.stringContaining(created),
      updated_at: expect.stringContaining(updated),
    });
  });

  test("has its dates from TOML too", () => {
    const { dates } = read("+++\ndate = 2019-10-20T06:00:00+02:00 # first\nlastmod = '2020-01-05'\n+++\n");
    expect(datesOf(dates)).toEqual({ created_at: "2019-10-20T04:00:00.000Z", updated_at: "2020-01-05T00:00:00.000Z" });
  });

  test.each(["01/02/2020", "2020-02-30", "2999-01-01", "{{date}}"])("is not dated %s, and says so", (created) => {
    expect(datesOf({ created }, Date.parse(saved))).toEqual({
      created_at: saved,
      updated_at: saved,
      note: expect.any(String),
    });
  });

  const clean = "---\ntitle: Café 語\ntags: [a]\n---\n\nText 🎉\n";
  test.each([
    ["a byte-order mark", bytesOf(`\ufeff${clean}`)],
    ["CRLF", bytesOf(clean.replaceAll("\n", "\r\n"))],
    ["CR", bytesOf(clean.replaceAll("\n", "\r"))],
    ["UTF-16 LE", bytesOf(`\ufeff${clean}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
  ])("with %s reads as the clean file does", (_, bytes) => {
    expect(read(bytes)).toMatchObject({ title: "Café 語", body: clean });
  });

  test.each([
    ["Windows-1252", bytesOf("Café au lait", "latin1"), /not valid UTF-8/],
    ["UTF-16 with no mark", bytesOf("Text", "utf16le"), /without a byte-order mark/],
    ["cut-off UTF-16", bytesOf("\ufeffText", "utf16le").subarray(0, 5), /not valid UTF-8 or UTF-16/],
    ["too much text", bytesOf("x".repeat(5 * 2 ** 20 + 1)), /5 MiB/],
  ])("in %s is refused with the cause", (_, bytes, cause) => expect(() => read(bytes)).toThrow(cause));
});
