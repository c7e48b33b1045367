import { TreeFragment } from "@lezer/common";
import { expect, test } from "vitest";
import { markdownDialect } from "./language";

const { parser } = markdownDialect;
const section = "# a\n\n- b\n\n  c\n- d\n\n```\ne\n\nf\n```\n\n> g\n\n|h|\n|-|\n\n";

function typeAt(text, at) {
  const before = parser.parse(text);
  const typed = `${text.slice(0, at)}x${text.slice(at)}`;
  const change = { fromA: at, toA: at, fromB: at, toB: at + 1 };
  return {
    before,
    typed,
    after: parser.parse(typed, TreeFragment.applyChanges(TreeFragment.addTree(before), [change])),
  };
}

const groupsIn = ({ children }) =>
  children.filter(({ type }) => type.isAnonymous).flatMap((group) => [group, ...groupsIn(group)]);

test.each([2, 600_000])("a key at %i in a long text keeps most of the tree", (at) => {
  const { before, after } = typeAt("word ".repeat(20).concat("\n\n").repeat(6000), at);
  const old = new Set(groupsIn(before));
  expect(groupsIn(after).filter((group) => !old.has(group)).length).toBeLessThan(old.size / 3);
});

test("the tree is that of a fresh parse, whichever block the cut falls in", () => {
  for (let shift = 0; shift < section.length; shift++) {
    const { typed, after } = typeAt(`    ${"a".repeat(49_800 + shift)}\n\n${section.repeat(10)}`, 5);
    expect(`${after}`).toBe(`${parser.parse(typed)}`);
  }
});
