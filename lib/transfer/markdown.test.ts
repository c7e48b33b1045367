import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readMarkdown } from "./read-markdown";
import { anyBody, anyTitle, bytesOf } from "./testing/samples";
import { fileNameOf, writeMarkdown } from "./write-markdown";

const read = (text, path = "notes/File name.md") =>
  readMarkdown(path, typeof text === "string" ? bytesOf(text) : text, "here");
const item = { collection: "articles", id: 7, version: 3, visibility: "private", title: "Plan", body: "Text\n" };
const exported = (changes = {}, workspace = "here") => writeMarkdown(workspace, { ...item, ...changes });

const runs = { seed: 1, numRuns: 2000 };

describe("an exported file", () => {
  test("reads back exactly, and a YAML parser agrees on its title", () => {
    const property = fc.property(anyTitle, anyBody, (title, body) => {
      const text = exported({ title, body }, "elsewhere");
      expect(read(text)).toEqual({ collection: "articles", visibility: "private", title, body });
      expect(parse(text.split("\n")[1], { version: "1.1" })).toEqual({ title });
    });
    fc.assert(property, runs);
  });

  test("has a name that every file system takes, and that an import does not skip", () => {
    const property = fc.property(anyTitle, (title) => {
      const name = fileNameOf({ title, id: 12 });
      expect(name).toMatch(/^[^.~ -][^\p{Cc}<>:"/\\|?*\u202e]* \(12\)\.md$/u);
      expect(name).not.toMatch(/^(con|nul) *\./i);
      expect(name.isWellFormed() && Buffer.byteLength(name) < 150).toBe(true);
    });
    fc.assert(property, runs);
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
    ["---\n# A comment\ntitle:\nid: 3\nversion: 2\n---\n## Second level ##\n", "Second level"],
    ["---\n\n# Between rules\n\nText\n\n---\n", "Between rules"],
    ["```sh\n# comment\n```\n<!--\n# hidden\n-->\nUnderlined\n===\n", "Underlined"],
    ["# **Bold** [link](x) `a<b` &amp; C# ![badge](y)\n", "Bold link a<b & C#"],
    [`# ${"x".repeat(600)}`, `${"x".repeat(499)}…`],
    ["#tag\n\n- item\n---\n", "File name"],
    ["", "File name"],
  ])("%j is kept whole, and titled", (body, title) => {
    expect(read(body)).toEqual({ collection: "documents", visibility: "team", title, body });
  });

  test("takes a title from a macOS file name in composed form", () => {
    expect(read("Text", "a.zip/Cafe\u0301 v1.2.MD").title).toBe("Café v1.2");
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
