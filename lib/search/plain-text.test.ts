import fc from "fast-check";
import { expect, test } from "vitest";
import { entryOf } from "./entry";
import { passagesOf } from "./passages";
import { plainText } from "./plain-text";
import { scanWords } from "./words";

const shown = (body) =>
  passagesOf(body)
    .filter(({ kind }) => kind !== "hidden")
    .map((passage) => plainText(body, passage))
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();

test.each([
  ["---\r\ntitle: A\r\n---\r\n# One #\r\n\r\nTwo\r\n===\r\n***", "One Two"],
  ["<!-- licence -->\n+++\na = 1\n+++\nOne <!-- not\n\nthis --> two %% nor this %%", "One two"],
  ["> [!NOTE]\n> - [x] **One** _two_\n>   1. ~~three~~", "One two three"],
  ["**one *two***, can_hold, 2 * 3, *.md, \\*four\\* &amp; five", "one two, can_hold, 2 * 3, *.md, *four* & five"],
  ["[one](a_(b).md 'c') [![x](y.png)](z) [[a#b|two]] ![[c.png]] <https://d.example>[^1]", "one two https://d.example"],
  ["[one][a] and [two]\n\n[a]: b.md\n[Two]: <c.md>", "one and two"],
  ["list[0][1] and [sic]", "list[0][1] and [sic]"],
  ["| a | `b|c` |\n|---|:-:|\n| d<br>e | f |", "a b|c d e f"],
  ['<details open><summary>One</summary><img src="a.png">Vec<T></details>', "One Vec<T>"],
  ["- a\n  ```sh\n  # **b** <!-- c -->\n  ```\n`` `d` ``", "a # **b** <!-- c --> `d`"],
])("%j reads as %j", (body, text) => expect(shown(body)).toBe(text));

test("every word of the source stays findable, shown or not", () => {
  const marks = [
    ..."[]()<>*_`|#!\\&;\n\r ",
    "\n\n",
    "```",
    "<!--",
    "-->",
    "%%",
    "---\n",
    "](",
    "]: ",
    "<b>",
    "1. ",
    "[^",
  ];
  const piece = fc.oneof(fc.constantFrom(...marks), fc.constant(undefined));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 24, size: "max" }), (pieces) => {
      const body = pieces.map((mark, index) => mark ?? `w${index}`).join("");
      const terms = entryOf({ title: "Title", path: "Title.md", body }).terms.split(" ");
      scanWords(body, (word) => expect(terms, JSON.stringify(body)).toContain(word));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
