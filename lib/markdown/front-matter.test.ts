import { expect, test } from "vitest";
import { findFrontMatter } from "./front-matter";

test.each([
  ["yaml", "---\n", "owner: Ann\n", "---\n"],
  ["yaml", "\uFEFF\r\n--- \r\n", "# who\r\n\r\n'og:title': Plan\r\ntags:\r\n- a\r\n", "...\r\n"],
  ["yaml", "---\n", "  tags:\n", "---\n"],
  ["toml", "+++\n", '# who\nowner = "Ann"\n', "+++\n"],
  ["toml", "+++\r", "[extra]\rdraft = true\r", "+++\r"],
])("finds %s front matter in %j%j%j", (format, opening, fields, closing) => {
  const text = `${opening}${fields}${closing}Body`;
  const block = findFrontMatter(text);
  expect([block.format, text.slice(block.start, block.end), text.slice(block.rest)]).toEqual([format, fields, "Body"]);
});

test.each([
  "---\nA line between rules.\n---\n",
  "---\n# Heading\n---\n",
  "---\nowner: Ann\n",
  "Text\n---\na: b\n---\n",
])("%j has no front matter", (text) => expect(findFrontMatter(text)).toBeUndefined());
