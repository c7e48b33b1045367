import { expect, test } from "vitest";
import { visibleText } from "@/lib/markdown/visible-text";
import { commentMarks, isInComment } from "./comments";
import { definitionOf, definitions } from "./definitions";
import { stateOf } from "./testing/marked";

test.each([
  "%% here %%",
  "%% a %% here %% b %%",
  "%%\n\nhere\n\n%%",
  "%%\n\nhere",
  "100%% and\n\nhere",
  "`%%` here `%%`",
  "```mermaid\n%% a\n```\n\nhere",
  "<div>\n<!-- here -->\n</div>",
  "a <!-- b\n\nhere -->",
  "a <!-- b\n\nhere",
  "<!-- %% --> here --> %%",
])("the editor and the renderer agree on what is a comment: %j", (text) => {
  expect(isInComment(stateOf(text, commentMarks), text.indexOf("here"))).toBe(!visibleText(text).includes("here"));
});

test("a definition in code or in a comment defines nothing", () => {
  const state = stateOf("```\n[a]: code\n```\n<!--\n[a]: old\n-->\n\n[a]: real", [definitions, commentMarks]);
  expect(definitionOf(state, "A")).toBe("[a]: real");
});
