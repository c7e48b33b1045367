import { describe, expect, test } from "vitest";
import { choices, expectMerged, merged } from "./testing/outcomes";

/** An edit is the whole new text, or what to replace in the old one. */
const apply = (text, edit) => (typeof edit === "string" ? edit : text.replace(edit[0], () => edit[1]));
const append = (text) => [/$/, text];
const merges = (_, base, mine, theirs, expected = apply(apply(base, mine), theirs)) =>
  expectMerged(base, apply(base, mine), apply(base, theirs), expected);
const asks = (_, base, mine, theirs) => void choices(base, apply(base, mine), apply(base, theirs));

const steps = "- [ ] Drain\n- [ ] Patch\n- [ ] Reboot\n";
const hosts = (...names) => names.map((name) => `## ${name}\n\n${steps}`).join("\n");
const days = (...names) => names.map((name) => `## ${name}\n\nAbout ${name}.\n`).join("\n");
const table = (...rows) => `| Job | Who |\n|---|---|\n${rows.map((row) => `| ${row} |\n`).join("")}`;
const code = (...lines) => `\`\`\`\n${lines.join("\n")}\n\`\`\`\n`;
const board = "## Todo\n\n- Write post\n\n## Done\n\n- Buy domain\n";
const finished = "## Todo\n\n## Done\n\n- Buy domain\n- Write post\n";
const changelog = "## Unreleased\n\n### Fixed\n\n- Login crash\n- Slow search\n\n## 1.0\n\n### Fixed\n\n- Typos\n";
const release = ["## Unreleased\n", "## Unreleased\n\n## 1.1\n"];
const fields = "---\ntitle: Plan\ntags:\n  - a\n---\n\nText.\n";

describe("an edit stays where it was made", () => {
  test.each([
    [
      "a tick, beside a copy of its checklist",
      hosts("Web"),
      hosts("Web", "Mail").replace("[ ]", "[x]"),
      ["[ ] Reboot", "[x] Reboot"],
    ],
    [
      "a tick, when look-alike sections swap",
      hosts("Web", "Mail"),
      hosts("Mail", "Web"),
      ["[ ] Patch", "[x] Patch"],
      `${hosts("Mail")}\n${hosts("Web").replace("[ ] Patch", "[x] Patch")}`,
    ],
    [
      "a subsection, when its section moves",
      days("May", "June", "July"),
      days("May", "July", "June"),
      ["June.\n", "June.\n\n### Late\n\nTrip.\n"],
    ],
    [
      "a paragraph, when its section is renamed",
      days("May", "June"),
      ["## May", "## Spring"],
      ["May.\n", "May.\n\nMore.\n"],
    ],
    ["a paragraph, when its heading is demoted", days("May", "June"), ["## June", "### June"], append("\nMore.\n")],
    ["a paragraph, when a title is put on top", "Intro.\n\n- a\n", [/^/, "# Title\n\n"], append("- b\n\nEnd.\n")],
    ["a note, when its item is done", board, finished, ["post", "post today"]],
    [
      "a new task, when the only one is done",
      board,
      finished,
      ["post\n", "post\n- Send mail\n"],
      finished.replace("\n\n", "\n\n- Send mail\n\n"),
    ],
    ["a fix to an entry that is released", changelog, release, ["Slow", "Very slow"]],
    [
      "an entry under a name in bold",
      "**Ann**\n- Fine\n\n**Bob**\n- Fine\n",
      "**Bob**\n- Fine\n\n**Ann**\n- Fine\n",
      ["Fine", "Fine so far"],
      "**Bob**\n- Fine\n\n**Ann**\n- Fine so far\n",
    ],
    ["a sentence, when its paragraph is split", "One is here. Two is here.\n", [". T", ".\n\nT"], [/\n$/, " Three.\n"]],
    ["a word, when paragraphs are joined", "One is here.\n\nTwo is here.\n", [".\n\n", ". "], ["Two is", "Two was"]],
    ["a word, when its item is indented", "- a\n- b one\n", ["- b", "  - b"], ["one", "one two"]],
    ["a word, when its paragraph is quoted", "Some text.\n\nEnd.\n", [/^/, "> "], ["text", "more text"]],
    [
      "a cell, when a column is added",
      table("API | Ann"),
      "| Job | Due | Who |\n|---|---|---|\n| API | May | Ann |\n",
      ["Ann", "Cy"],
    ],
  ])("%s", merges);

  test.each([
    [
      "a section dropped and a look-alike added",
      hosts("Web", "Mail"),
      hosts("Mail", "Files"),
      ["[ ] Patch", "[x] Patch"],
    ],
    [
      "a look-alike section in the place of another",
      hosts("Web", "Mail"),
      hosts("Files", "Mail"),
      ["[ ] Patch", "[x] Patch"],
    ],
    ["a subsection of a deleted section", days("May", "June"), days("May"), append("\n### Late\n\nTrip.\n")],
    ["more under a replaced section", "## Bob\n\nSend mail.\n", "## Cy\n\nOrder food.\n", append("\nHe is away.\n")],
    ["a new entry while the rest is released", changelog, release, ["search\n", "search\n- Lost draft\n"]],
    ["a tick on a task that became another", "- [ ] Deploy to staging\n", ["staging", "production"], ["[ ]", "[x]"]],
    ["an edit to something that was copied", "- Ring Ann\n", append("- Ring Ann\n"), ["Ann", "Ann again"]],
    [
      "a subsection that its demoted heading would not hold",
      days("May", "June"),
      ["## June", "### June"],
      append("\n### Late\n"),
    ],
    ["each moved under the other", "- a\n- b\n", "- a\n  - b\n", "- b\n  - a\n"],
    ["a new value under a field that was rewritten", fields, ["tags:\n  - a", "tags: [a]"], ["- a\n", "- a\n  - b\n"]],
  ])("or is a question: %s", asks);
});

describe("nothing is lost, brought back or doubled", () => {
  test.each([
    ["each copy of a row removed", table("A | 1", "B | 2", "A | 1"), table("B | 2", "A | 1"), table("A | 1", "B | 2")],
    ["each copy of a line removed", code("use a", "use b", "use a"), code("use b", "use a"), code("use a", "use b")],
    ["a row deleted, and moved and edited", table("A | Ann", "B | Bob"), table("B | Bob"), table("B | Bob", "A | Zed")],
    [
      "a line deleted, and moved and edited",
      code("make", "make test"),
      code("make test"),
      code("make test", "make -j"),
    ],
    [
      "a sentence moved and deleted",
      "We go on Friday. Ann leads.\n\nEnd.\n",
      "We go on Friday.\n\nEnd. Ann leads.\n",
      "We go on Friday.\n\nEnd.\n",
    ],
    [
      "one row added in two places",
      table("A | 1", "B | 2"),
      table("C | 3", "A | 1", "B | 2"),
      table("A | 1", "B | 2", "C | 3"),
    ],
  ])("ask: %s", asks);
});

describe("everyday edits merge", () => {
  test.each([
    ["a tick and a note", "- [ ] Book hall\n", ["[ ]", "[x]"], ["hall", "hall (Ann)"]],
    ["a new sibling and a new child", "- Ann\n- Bob\n", ["- Bob", "- Di\n- Bob"], ["Ann\n", "Ann\n  - paid\n"]],
    [
      "one line under two headings",
      "## Ann\n\n## Bob\n",
      ["Ann\n", "Ann\n\n- No blockers\n"],
      append("\n- No blockers\n"),
    ],
    ["a first item deleted and a second added", "1. a\n2. b\n", "1. a\n2. z\n3. b\n", "1. b\n", "1. z\n2. b\n"],
    ["a new item in a list that got numbers", "- a\n- b\n", "1. a\n2. b\n", append("- c\n"), "1. a\n2. b\n3. c\n"],
    [
      "a number that gains a digit",
      "8. a\n9. b\n   - c\n",
      "8. z\n9. a\n10. b\n    - c\n",
      append("   - d\n"),
      "8. z\n9. a\n10. b\n    - c\n    - d\n",
    ],
    ["labelled lines", "**Date:** 5 May\n**Present:** Ann, Bob.\n", ["5", "6"], ["Bob", "Bob, Cy"]],
    ["a heading in a quotation", "> # Note\n>\n> Text.\n\nEnd.\n", ["Text.", "Text.\n>\n> More."], ["End", "The end"]],
    ["a fence that is closed at last", "```\nrun\n\n# Next\n\n- a\n", ["run\n", "run\n```\n"], append("- b\n")],
    ["entries of a glossary", "- a\n- b\n- c\n- f\n- g\n", ["- f", "- d\n- f"], ["- f", "- e\n- f"]],
  ])("%s", merges);

  const details = (name) => `\n<details>\n\n${name}\n\n</details>\n`;
  test.each([
    ["paragraphs", "A.\n@\nZ.\n", "\nOne.\n", "\nTwo.\n"],
    ["last paragraphs", "A.@", "\n\nOne.", "\n\nTwo."],
    ["bullets", "- [ ] Book hall\n@", "- [ ] Pay\n", "- [ ] Hire band\n"],
    ["bullets of a loose list", "- a\n\n- b\n@", "\n- c\n", "\n- d\n"],
    [
      "bullets written to one pattern",
      "- Fix crash in A\n- Fix crash in B\n@",
      "- Fix crash in C\n",
      "- Fix crash in D\n",
    ],
    ["rows", `${table("API | Ann")}@`, "| Docs | Di |\n", "| QA | Di |\n"],
    ["sections with the same text", "# Standup\n@", "\n## Cy\n\n- No blockers\n", "\n## Di\n\n- No blockers\n"],
    ["names with the same text", "Standup\n@", "\n**Cy**\n\nNo blockers.\n", "\n**Di**\n\nNo blockers.\n"],
    ["folded blocks", "Intro.\n@", details("Logs."), details("Settings.")],
    ["tags", fields.replace("- a\n", "- a\n@"), "  - blue\n", "  - red\n"],
  ])("%s at one spot are both kept, the saved one first", (_, page, mine, theirs) => {
    const filled = (text) => page.replace("@", text);
    expect(merged(filled(""), filled(mine), filled(theirs))).toBe(filled(theirs + mine));
    expect(merged(filled(""), filled(theirs), filled(mine))).toBe(filled(mine + theirs));
  });

  test("a heading that both add is one, with the entries of both", () => {
    const added = (entries) => changelog.replace("### Fixed", `### Added\n\n${entries}\n\n### Fixed`);
    expect(merged(changelog, added("- Themes"), added("- Export"))).toBe(added("- Export\n- Themes"));
  });

  test.each([
    ["bullets", "- Plan\n", append("- Book the hall\n"), append("- Book a hall\n")],
    ["rows about one thing", table("API | Ann"), append("| QA | Ed |\n"), append("| QA | Di |\n")],
  ])("but two wordings ask: %s", asks);
});
