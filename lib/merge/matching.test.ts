import { describe, expect, test } from "vitest";
import { keepBoth, mergedText, mergeText } from ".";
import { choices, expectMerged } from "./testing/outcomes";

/** An edit is the whole new text, or what to replace in the old one. */
const apply = (text, edit) => (typeof edit === "string" ? edit : text.replace(edit[0], () => edit[1]));
const merges = (_, base, mine, theirs, expected = apply(apply(base, mine), theirs)) =>
  expectMerged(base, apply(base, mine), apply(base, theirs), expected);
const asks = (_, base, mine, theirs) => void choices(base, apply(base, mine), apply(base, theirs));

describe("what is put one level down is still itself", () => {
  const [section, title] = ["## Setup\n\nInstall the agent.\n", "# Guide\n\n"];
  const [fruit, grouped] = ["- apple\n- pear\n", "- Fruit\n  - apple\n  - pear\n"];
  test.each([
    ["a title added, and the heading renamed", section, title + section, ["Setup", "First steps"]],
    ["a title added, and a paragraph", section, title + section, [/$/, "\nThen reboot.\n"]],
    ["a title removed, and the heading renamed", title + section, section, ["Setup", "First steps"]],
    ["items grouped, and one edited", fruit, grouped, ["pear", "pear (ripe)"]],
    [
      "items grouped, and one added",
      fruit,
      grouped,
      ["- pear", "- plum\n- pear"],
      grouped.replace("pear", "plum\n  - pear"),
    ],
    ["items ungrouped, and one edited", grouped, fruit, ["pear", "pear (ripe)"]],
  ])("%s", merges);

  test("Keep both leaves a section's text under its heading when a title is added", () => {
    const more = "\n## Use\n\nLog in.\n";
    const merge = mergeText({ base: section, mine: title + section, theirs: section + more });
    expect(mergedText(merge, (conflict) => keepBoth(conflict, "body"))).toBe(title + section + more);
  });
});

describe("a paragraph split into equal halves", () => {
  const [text, split] = [
    "The pump is old. We got it in May. It leaks in winter. Ann will fix that.\n",
    ["May. ", "May.\n\n"],
  ];
  test.each([
    ["takes an edit to the first", text, split, ["old", "very old"]],
    ["takes an edit to the second", text, split, ["winter", "summer"]],
    ["takes a new last sentence", text, split, ["that.", "that. Bob pays."]],
  ])("%s", merges);
});

describe("a tick", () => {
  const reworded = ([before, after]) => [
    `${before}: ${after}`,
    `- [ ] ${before}\n- [ ] Rest\n`,
    ["[ ]", "[x]"],
    [before, after],
  ];
  test.each(
    [
      ["Back up teh database", "Back up the database"],
      ["Deplyo", "Deploy"],
      ["Change the adress", "Change the address"],
      ["Order seperate keys", "Order separate keys"],
      ["Book a hall", "Book the hall"],
      ["Send invoice", "Send invoices"],
    ].map(reworded),
  )("stays on a corrected task, %s", merges);

  test.each(
    [
      ["Call Ann", "Call Zoe"],
      ["Call Julia", "Call Julian"],
      ["Ask @maria", "Ask @marian"],
      ["Restart server12", "Restart server21"],
      ["Buy a car", "Buy a cat"],
      ["Check the import", "Check the export"],
    ].map(reworded),
  )("asks on another task, %s", asks);
});

describe("a number that only counts is no name", () => {
  const rows = (head, ...names) =>
    `| ${head} | What | Done |\n|-|-|-|\n${names.map((name, index) => `| ${index + 1} | ${name} | no |\n`).join("")}`;
  const parts = (word, ...texts) => texts.map((text, index) => `## ${word} ${index + 1}\n\n${text}\n`).join("\n");
  const [stop, save, start] = ["Stop the app.", "Back up the disk.", "Start it again."];
  const [washed, note] = [
    ["Wash | no", "Wash | yes"],
    [start, `${start}\n\nCheck that it answers.`],
  ];
  test.each([
    ["a row put in", rows("#", "Wash", "Dry"), rows("#", "Sort", "Wash", "Dry"), washed],
    ["a row taken out", rows("No.", "Sort", "Wash", "Dry"), rows("No.", "Wash", "Dry"), washed],
    ["a step put in", parts("Step", stop, start), parts("Step", stop, save, start), note],
    ["a step taken out", parts("Step", stop, save, start), parts("Step", stop, start), note],
  ])("%s", merges);

  test.each([
    ["two rows swap their names", rows("Week", "Wash", "Dry"), rows("Week", "Dry", "Wash"), washed],
    ["a row is put in and one appended", rows("#", "Dry"), rows("#", "Wash", "Dry"), rows("#", "Dry", "Fold")],
    ["both would have a second step", parts("Step", save), parts("Step", stop, save), parts("Step", save, start)],
    ["a plan slips by a week", parts("Week", stop, start), parts("Week", stop, save, start), note],
    ["a step taken out, and added to", parts("Step", stop, start, save), parts("Step", stop, save), note],
  ])("but it asks when %s", asks);
});
