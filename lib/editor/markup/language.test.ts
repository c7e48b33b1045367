import { expect, test } from "vitest";
import { markdownDialect } from "./language";

test.each([
  ["see www.example.com and, https://example.com now", "URL,URL"],
  ["write to ann.lee@example.com, or mailto:bo@example.com", "URL,URL"],
  ["one two  \nthree,   \nfour \nfive", "HardBreak,HardBreak"],
  ["été *chaud* 中文`码`文 and $x$", "Emphasis(EmphasisMark,EmphasisMark),InlineCode(CodeMark,CodeMark),Math"],
])("passing over plain words misses nothing in %j", (text, nodes) => {
  expect(`${markdownDialect.parser.parse(text)}`).toBe(`Document(Paragraph(${nodes}))`);
});
