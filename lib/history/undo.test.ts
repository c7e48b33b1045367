import { describe, expect, test } from "vitest";
import { resolvedText } from "@/lib/editor/conflicts/choices";
import { review } from "@/lib/editor/conflicts/review";
import { undoSides } from "./undo";

const text = (body, title = "Plan") => ({ title, body });
const undo = (before, after, current) => review(undoSides({ before, after }, current));

test("takes one change out, title included, and keeps later ones", () => {
  const result = undo(
    text("Meet on Monday.\r\n\r\nLunch at noon.\r\n"),
    text("Meet on Friday.\r\n\r\nLunch at noon.\r\n", "Renamed"),
    text("Meet on Friday.\r\n\r\nLunch at one.\r\n", "Renamed"),
  );
  expect(resolvedText(result, {})).toEqual(text("Meet on Monday.\r\n\r\nLunch at one.\r\n"));
});

test("undoing the latest change gives the version before it, byte for byte", () => {
  const [before, after] = [text("One \r\ntwo\n\n\n"), text("One\nthree")];
  expect(resolvedText(undo(before, after, after), {})).toEqual(before);
});

test("a change that was changed again has no result until someone chooses", () => {
  const result = undo(text("Meet on Monday."), text("Meet on Friday."), text("Meet on Sunday."));
  expect(resolvedText(result, {})).toBeUndefined();
  expect(resolvedText(result, { [result.overlaps[0].key]: { keep: "mine" } })).toEqual(text("Meet on Monday."));
});

const subjects = "apples boats clouds desks eggs forks gates hats inks jars".split(" ");

describe.each([
  ["distinct", (n) => `${subjects[n].toUpperCase()} ${subjects[(n + 3) % 10]}x`],
  ["look-alike", (n) => `Paragraph ${n + 1}`],
])("of ten saves that each add something %s", (_, entry) => {
  test.each([
    ["paragraph", "", (n) => `${entry(n)}\n\n`],
    ["sentence", "# Notes\n\nStart.", (n) => ` ${entry(n)}.`],
    ["bullet", "Notes:\n", (n) => `- ${entry(n)}\n`],
    ["row", "| What | Who |\n|---|---|\n", (n) => `| ${entry(n)} | Ann |\n`],
    ["section", "# Notes\n", (n) => `\n## ${entry(n)}\n\nNo blockers.\n`],
  ])("any one %s can be undone alone", (_, start, addition) => {
    const additions = subjects.map((_, n) => addition(n));
    const page = (parts) => text(start + parts.join(""));
    for (let n = 0; n < 10; n++) {
      const result = undo(page(additions.slice(0, n)), page(additions.slice(0, n + 1)), page(additions));
      expect(resolvedText(result, {})).toEqual(page(additions.toSpliced(n, 1)));
    }
  });
});
