import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineOf } from "@/lib/markdown/outline";
import { applyEdits } from "./apply-edits";
import { findOnce } from "./occurrences";

const append = (text, section?) => ({ op: "append", text, section });
const replace = (old, text, section?) => ({ op: "replace", old, new: text, section });
const replaceSection = (section, text) => ({ op: "replace-section", section, text });

// biome-ignore format: one row a line
test.each([
  ["", append("x"), "x"],
  ["\uFEFF", append("x"), "\uFEFFx"],
  ["a", append("x\n"), "a\nx\n"],
  ["a\n\n", append("x"), "a\n\nx"],
  ["a\r\nb", append("x\ny\n"), "a\r\nb\r\nx\r\ny\r\n"],
  ["a\n", append("x\r\n"), "a\nx\n"],
  ["# A\n- a  \n\n# B\n", append("- x", "a"), "# A\n- a  \n- x\n\n# B\n"],
  ["# A\r\n\r\n## A2\r\n\r\n# B", append("x\n", "a"), "# A\r\n\r\n## A2\r\nx\r\n\r\n# B"],
  ["# A\n# B", append("x", "a"), "# A\nx\n# B"],
  ["# A\n# B", append("x", "b"), "# A\n# B\nx"],
  ["# A\nB\n===", append("x", "a"), "# A\nx\n\nB\n==="],
  ["# A\n# B", append("<div>x</div>", "a"), "# A\n<div>x</div>\n\n# B"],
  ["a b c", replace("b", "$& $1"), "a $& $1 c"],
  ["a\r\nb\r\nc\r\n", replace("\nb\nc", "\nx\ny\nz"), "a\r\nx\r\ny\r\nz\r\n"],
  ["a\r\nb\nc\r\nd", replace("a\nb\nc\n", "a\nB\nc\n"), "a\r\nB\nc\r\nd"],
  ["# A\nx\n# B\nx\n", replace("x", "", "b"), "# A\nx\n# B\n\n"],
  ["# A\na\n\n# B\n", replaceSection("a", "# C\nc"), "# C\nc\n\n# B\n"],
  ["# A\r\na\r\n\r\n# B\r\n", replaceSection("b", "# B\nb"), "# A\r\na\r\n\r\n# B\r\nb\r\n"],
  ["\uFEFF# A\na\n\n# B", replaceSection("a", ""), "\uFEFF# B"],
])("%j with %j", (current, edit, body) => {
  expect(applyEdits({ current, edits: [edit] })).toEqual({ kind: "edited", body });
});

test("each edit acts on what those before it made, and the first that does not fit is named", () => {
  const edits = [append("# New\naaa"), replaceSection("new", "# Newer\naaa"), append("b", "newer")];
  expect(applyEdits({ current: "", edits }).body).toBe("# Newer\naaa\nb");
  const misfit = (edit) => applyEdits({ current: "", edits: [...edits, edit] });
  expect(misfit(replace("aa", ""))).toEqual({ kind: "not-once", occurrences: 2, index: 3 });
  expect(misfit(append("x", "new"))).toEqual({ kind: "no-section", section: "new", index: 3 });
});

test("a section is replaced from the base, while the other edits act on the current text", () => {
  const base = "# A\n\nFirst words.\n\n# Log\n\n- done\n";
  const current = "# Z\n\nTheirs.\n\n# A\n\nFirst words.\n\n# Log\n\n- done\n- again\n";
  const edits = [
    append("- again\n"),
    replace("Theirs", "Ours"),
    replace("First", "Early"),
    replaceSection("a", "# A\n\nMine."),
  ];
  expect(applyEdits({ base, current, edits }).body).toBe(
    "# Z\n\nOurs.\n\n# A\n\nMine.\n\n# Log\n\n- done\n- again\n- again\n",
  );
  expect(applyEdits({ base, current: base.replace("First", "Their"), edits: edits.slice(3) })).toMatchObject({
    kind: "overlap",
    overlaps: [{ field: "body", theirs: expect.stringContaining("Their words") }],
  });
});

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((list) => list.join(""));
const seeded = { seed: 16, numRuns: 1000 };

test("occurrences are counted at every offset, whatever the line ends", () => {
  const text = textOf("a", "a", "b", "\n", "\r\n", "\r");
  const plain = (words) => words.replace(/\r\n?/g, "\n");
  const property = fc.property(text, text, (body, long) => {
    const wanted = plain(long).slice(0, 3) || "a";
    const { count, range } = findOnce(body, wanted);
    const starts = [...plain(body)].flatMap((_, at) => (plain(body).startsWith(wanted, at) ? at : []));
    expect(count).toBe(starts.length);
    if (range)
      expect([plain(body.slice(0, range[0])).length, plain(body.slice(...range))]).toEqual([starts[0], wanted]);
  });
  fc.assert(property, seeded);
});

test("a section that is sent back as it was read changes nothing, and an append keeps every heading", () => {
  const lines = [
    "# A\n",
    "## B\r\n",
    "C\n===\n",
    "text\n",
    "\n",
    "\r\n",
    "  \n",
    "- item\n",
    "> # Q\n",
    "```\n# no\n```\n",
    "<h2>H</h2>\n\n",
  ];
  const property = fc.property(textOf(...lines), (current) => {
    const titles = (body) => outlineOf(body).map(({ title }) => title);
    for (const { id, from, to } of outlineOf(current)) {
      expect(applyEdits({ current, edits: [replaceSection(id, current.slice(from, to))] }).body).toBe(current);
      expect(titles(applyEdits({ current, edits: [append("added", id)] }).body)).toEqual(titles(current));
    }
  });
  fc.assert(property, { ...seeded, numRuns: 100 });
});
