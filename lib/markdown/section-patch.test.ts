import { expect, test } from "vitest";
import { patched, patchFor } from "./section-patch";
import { nodesOf, sectionsOf } from "./sections";

const seeds = Number(process.env.SIMULATION_SEEDS ?? 12);
const title = "Part 0";
const prose = "Some *ordinary* prose, with a [link](other.md). ".repeat(9);
const blocks = [
  prose,
  prose,
  prose,
  "- [ ] one\n  1. two",
  "> quoted",
  "```js\ncode\n```",
  "|a|b|\n|-|-|\n|c|d|",
  "---",
];
const rarities = ["[label]: /there", "A note[^n]", "[^n]: Noted", "<div>", "</div>", "%%", "<!--", "-->", "# Part 3"];
const keys = [
  "word ",
  "",
  "\n",
  "\n\n",
  "\n```\n",
  "\n---\n",
  "\n===\n",
  "\n- ",
  "\n    ",
  "\n# ",
  "[Label]",
  "$$",
  "*",
  "a: b",
];

const shown = (sections) => sections.map((each) => [each.start, each.weight, each.ids, nodesOf(each)]);
const read = (source) => ({ source, title, sections: sectionsOf(source, title) });

test("an edit in a long text is read with its neighbours alone, and what follows it moves", () => {
  const before = read(Array.from({ length: 50 }, (_, n) => `# Part ${n}\n\n${blocks.join("\n\n")}\n\n`).join(""));
  const source = before.source.replace("# Part 20\n\n", "$&Typed. ");
  const patch = patchFor({ source, title }, before);
  expect(patch).toMatchObject({ from: 19, to: 22, growth: 7 });
  expect(shown(patched(before.sections, patch))).toEqual(shown(sectionsOf(source, title)));
});

const parts = Array.from({ length: 9 }, (_, n) => `# Part ${n}\n\n${prose.repeat(3)}\n\n`).join("");

test.each([
  ["a task in a footnote that is written above", `A[^n]\n\n[^n]: - [ ] task\n\n${parts}`, "Part 4\n\n", "$&Typed. "],
  ["a link whose definition is above", `[label]: there.md\n\n${parts}[label]`, "Part 4\n\n", "$&Typed. "],
  ["a link whose definition is below", `[label]\n\n${parts}[label]: there.md`, "Part 4\n\n", "$&Typed. "],
  ["front matter below a comment, closed far down", `<!-- MIT -->\n---\na: b\n${parts}`, "Part 4\n\n", "$&---\n\n"],
  ["front matter that a rule far down closes", `---\nwords\n${parts}---\n\nEnd`, "words", "a: b"],
])("an edit leaves no stale reading of %s", (_, text, place, typed) => {
  const [before, source] = [read(text), text.replace(place, typed)];
  expect(shown(patched(before.sections, patchFor({ source, title }, before)))).toEqual(shown(read(source).sections));
});

test("after any edits, the patched sections are those of a whole reading", () => {
  let localPatches = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    let random = seed * 7919;
    const below = (count) => {
      random = (random * 48271) % 2147483647;
      return random % count;
    };
    const pick = (usual) => (below(60) ? usual[below(usual.length)] : rarities[below(rarities.length)]);
    const part = (_, n) => [`# Part ${n}`, ...Array.from({ length: 6 }, () => pick(blocks))].join("\n\n");
    const top = ["", "---\na: b\n---\n", "---\na: b\n", "[label]: /there\n\n"][below(4)];
    let before = read(top + Array.from({ length: 8 }, part).join("\n\n"));
    for (let step = 0; step < 8; step++) {
      const { length } = before.source;
      const sectionStart = before.sections[below(before.sections.length || 1)]?.start ?? 0;
      const at = [below(length + 1), below(length + 1), below(15), length, sectionStart][below(5)];
      const source = before.source.slice(0, at) + pick(keys) + before.source.slice(at + [0, 0, 3, 700][below(4)]);
      const patch = patchFor({ source, title }, before);
      if (patch.to < Infinity) localPatches++;
      before = { source, title, sections: patched(before.sections, patch) };
      const [found, wanted] = [before, read(source)].map(({ sections }) => JSON.stringify(shown(sections)));
      expect(found, `seed ${seed}, step ${step}`).toBe(wanted);
    }
  }
  expect(localPatches).toBeGreaterThan(seeds);
});
