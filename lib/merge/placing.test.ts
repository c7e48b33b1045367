import { expect, test } from "vitest";
import { keepBoth, mergedText, mergeText } from ".";

/** The same whoever saved first. */
function expectEitherWay(base, one, other, expected) {
  for (const [mine, theirs] of [
    [one, other],
    [other, one],
  ])
    expect(mergedText(mergeText({ base, mine, theirs }))).toBe(expected);
}

const answers = (base, mine, theirs) => {
  const merge = mergeText({ base, mine, theirs });
  expect(merge.clean).toBe(false);
  const choose = (side) => mergedText(merge, (conflict) => conflict[side]);
  return {
    base: choose("base"),
    mine: choose("mine"),
    theirs: choose("theirs"),
    both: mergedText(merge, (conflict) => keepBoth(conflict, "body")),
  };
};

test.each([
  ["a paragraph stays above a new label", "**Ida**\n\nPruned.\n", "\nAway on Monday.\n", "\n**Tom**\n\nWatered.\n"],
  ["a list stays with its label", "Pack these:\n", "\n- twine\n- shears\n", "\nThe van goes at six.\n"],
  [
    "an indented continuation stays with its block",
    "!!! tip\n    Oil it.\n",
    "\n    Then dry it.\n",
    "\nFrost is due.\n",
  ],
  ["a paragraph stays out of an unclosed fence", "Start.\n", "\nFrost is due.\n", "\n```sh\nmake\n"],
])("%s", (_, base, first, second) => expectEitherWay(base, base + first, base + second, base + first + second));

test.each([
  [
    "a block goes after both halves of a split paragraph",
    "The gate is bent and old. We hung it in June. Buy these:\n\nEnd.\n",
    "The gate is bent and old. We hung it in June.\n\nBuy these:\n\nEnd.\n",
    "The gate is bent and old. We hung it in June. Buy these:\n\n- hinge\n\nEnd.\n",
    "The gate is bent and old. We hung it in June.\n\nBuy these:\n\n- hinge\n\nEnd.\n",
  ],
  [
    "a paragraph stays out of a new wrapper",
    "Old rule.\n\nEnd.\n",
    "<details>\n\nOld rule.\n\n</details>\n\nEnd.\n",
    "Old rule.\n\nFrost is due.\n\nEnd.\n",
    "<details>\n\nOld rule.\n\n</details>\n\nFrost is due.\n\nEnd.\n",
  ],
  [
    "code follows the label that moved",
    "Build it:\n\nFrost is due.\n\nPick early.\n",
    "Frost is due.\n\nPick early.\n\nBuild it:\n",
    "Build it:\n\n```\nmake\n```\n\nFrost is due.\n\nPick early.\n",
    "Frost is due.\n\nPick early.\n\nBuild it:\n\n```\nmake\n```\n",
  ],
  [
    "a bullet stays in its list when the label becomes a heading",
    "**Ida**\n\n- pears\n\n**Tom**\n\n- plums\n",
    "## Ida\n\n- pears\n\n## Tom\n\n- plums\n",
    "**Ida**\n\n- pears\n- figs\n\n**Tom**\n\n- plums\n",
    "## Ida\n\n- pears\n- figs\n\n## Tom\n\n- plums\n",
  ],
  [
    "a page gains a title and a section",
    "## A\n\nOne.\n",
    "# Rota\n\n## A\n\nOne.\n",
    "## A\n\nOne.\n\n## B\n\nTwo.\n",
    "# Rota\n\n## A\n\nOne.\n\n## B\n\nTwo.\n",
  ],
  [
    "a page loses its title and gains a paragraph",
    "# Rota\n\nPrune.\n\nWater.\n",
    "Prune.\n\nWater.\n",
    "# Rota\n\nPrune.\n\nWater.\n\nFrost is due.\n",
    "Prune.\n\nWater.\n\nFrost is due.\n",
  ],
])("%s", (_, ...texts) => expectEitherWay(...texts));

test("tasks for two people are both kept", () => {
  const [base, mine, theirs] = ["- Ship\n", "- @ida to check the gate\n", "- @tom to check the pump\n"];
  expect(mergedText(mergeText({ base, mine: base + mine, theirs: base + theirs }))).toBe(base + theirs + mine);
});

test.each([
  ["two sentences after one", "Ida prunes.\n", "Ida prunes. She starts in May.\n", "Ida prunes. Tom waters.\n"],
  [
    "two values for one label",
    "- Who: Ida\n- When: May\n",
    "- Who: Ida\n- When: May\n- State: stuck\n",
    "- Who: Ida\n- When: May\n- State: done at last\n",
  ],
  [
    "a line among lines that were indented",
    "```\na: 1\nb: 2\n```\n",
    "```\ntop:\n  a: 1\n  b: 2\n```\n",
    "```\na: 1\nz: 9\nb: 2\n```\n",
  ],
  [
    "a heading over text that was deleted",
    "## A\n\nPrune.\n\nWater daily.\n",
    "## A\n\nPrune.\n",
    "## A\n\nPrune.\n\n## B\n\nWater daily.\n",
  ],
  [
    "a copy that one side may have moved there",
    "## A\n\nNone.\n\n## B\n\nNone.\n",
    "## A\n\n## B\n\nNone.\n\nNone.\n",
    "## A\n\nNone.\n\n## B\n\nNone.\n\nNone.\n\n## C\n",
  ],
])("asks about %s", (_, ...sides) => {
  const { mine, theirs } = answers(...sides);
  expect(mine).not.toBe(theirs);
});

test.each([
  ["a section", "## A\n\nOne.\n\n## B\n\nOil the gate.\n", "## A\n\nOne.\n", ["the gate", "the north gate"]],
  ["code and its label", "Top.\n\nRun this:\n\n```\nmake\n```\n\nEnd.\n", "Top.\n\nEnd.\n", ["make", "make all"]],
  ["a run of lines", "```\n- id: a\n  n: 1\n  m: 3\n- id: b\n```\n", "```\n- id: b\n```\n", ["n: 1", "n: 2"]],
])("deleting %s against an edit shows the old text, and each answer is one side's", (_, base, mine, edit) => {
  const theirs = base.replace(...edit);
  expect(answers(base, mine, theirs)).toEqual({ base, mine, theirs, both: theirs });
});

test("a doubt about a line of code offers each side's whole block", () => {
  const block = (...names) => `\`\`\`\n${names.map((name) => `[${name}]\nhost=a\nlog=1\n`).join("\n")}\`\`\`\n`;
  const [base, mine] = [block("test", "live"), block("live", "test")];
  const theirs = base.replace("log=1", "log=9");
  expect(answers(base, mine, theirs)).toMatchObject({ mine, theirs });
});

test("an edit to one of two like code blocks never follows a line that went to the other", () => {
  const block = (...lines) => `\`\`\`\n${lines.join("\n")}\n\`\`\`\n`;
  const page = (first, second) =>
    `Send:\n\n${block("pot:", ...first, "size: 2")}\nYou get:\n\n${block("pot:", ...second, "size: 2")}`;
  const note = "# the soil and the label have both been cleared without being asked";
  const base = page(["keep:", "- soil"], [note]);
  const mine = page(["keep:", note, "- soil"], []);
  const resize = (text) => text.replace(/size: 2\n```\n$/, "size: 3\n```\n");
  const merge = mergeText({ base, mine, theirs: resize(base) });
  expect([resize(mine), resize(base)]).toContain(mergedText(merge, ({ theirs }) => theirs));
});
