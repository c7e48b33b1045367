import { expect, test } from "vitest";
import { linkKey, linksIn } from "./links";

test("only links into the workspace that a reader sees are found", () => {
  const body = [
    "---\nsee: '[[field]]'\n---",
    "[a](../My%20plan.md?raw#Two%20words) ![[Map.png|300]] [[Plan#Goals|c]] [d](100%.md)",
    "[e](https://example.com) [f](//example.com) [g](#here) [[#here]] [h]() `[i](code.md)` <!-- [j](hidden.md) -->",
    "[unused]: unused.md",
  ].join("\n\n");
  expect(linksIn(body)).toMatchObject([
    { syntax: "url", target: "../My plan.md", fragment: "Two words", embed: false },
    { syntax: "wiki", target: "Map.png", fragment: "", embed: true },
    { syntax: "wiki", target: "Plan", fragment: "Goals", embed: false },
    { target: "100%.md" },
  ]);
  expect(linksIn(body).map(linkKey)).toContain("wiki:Plan");
});

test.each([
  "# [x](@ 'x') #",
  "> - a %% x %%\n>   [![x](<@>)](\n>   https://example.com)",
  "x | x\n-|-\nx | \\| [[@\\|x]]",
  "[x][a]\n\n> [a]:\n>   @#x",
  "<p title='x'>\n\t<img alt=x src = '@?x'></p>",
  "- [ ] <a href=@>x</a>",
  "> [!TIP] x\n> ![[ @ #x]]",
  "A[^1]\n\n[^1]: x\n\t[x](@)",
])("a link knows where its target is spelled in %j", (pattern) => {
  for (const end of ["\n", "\r\n"]) {
    const marked = `---\na: x\n---\n<!-- x -->\n\n${pattern}`.replaceAll("\n", end);
    const at = marked.indexOf("@");
    expect(linksIn(marked.replace("@", "x")).map(({ range }) => range)).toEqual([[at, at + 1]]);
  }
});

test("a target that a comment cuts through has no range", () => {
  expect(linksIn("[a](b%% c %%.md)")).toMatchObject([{ target: "b.md", range: undefined }]);
});
