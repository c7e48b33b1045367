import { expect, test } from "vitest";
import { followTask, withTick } from "./tasks";

/** `[!]` marks the task that was ticked, and where it must be found. */
function follows(before: string, after: string) {
  const found = followTask(before.replace("[!]", "[ ]"), before.indexOf("[!]") + 1, after.replace("[!]", "[ ]"));
  expect(found).toBe(after.includes("[!]") ? after.indexOf("[!]") + 1 : undefined);
}

test.each([
  ["other ticks", "- [ ] a\n- [!] a\n", "- [x] a\n- [!] a\n"],
  ["a new task above", "- [!] a\n- [ ] b\n", "- [ ] c\n- [!] a\n- [ ] b\n"],
  ["a new order, renumbered", "1. [ ] a\n2. [!] b\n", "1. [!] b\n2. [ ] a\n"],
  ["a reworded paragraph, with CRLF", "Do:\r\n\r\n- [!] a\r\n", "Please do:\r\n\r\n- [!] a\r\n"],
  ["a reworded heading", "# Trip\n- [!] a\n", "# The trip\n- [!] a\n"],
  ["its twin under a new heading", "# B\n- [!] a\n", "# A\n- [ ] a\n# B\n- [!] a\n"],
  ["swapped parents", "- [ ] A\n  - [!] a\n- B\n  - [ ] a\n", "- B\n  - [ ] a\n- [x] A\n  - [!] a\n"],
  ["swapped lead-ins", "Ann:\n- [!] a\n\nBob:\n- [ ] a\n", "Bob:\n- [ ] a\n\nAnn:\n- [!] a\n"],
  ["twins, and text below them", "- [ ] a\n- [!] a\n", "- [ ] a\n- [!] a\n\nMore.\n"],
  ["an example of it in code", "- [!] a\n", "```\n- [ ] a\n```\n- [!] a\n"],
])("a task is followed past %s", (_, before, after) => follows(before, after));

test.each([
  ["was reworded", "- [!] Pay 10\n", "- [ ] Pay 100\n"],
  ["was deleted", "- [!] a\n- [ ] b\n", "- [ ] b\n"],
  ["left only its twin", "# A\n- [!] a\n# B\n- [ ] a\n", "# B\n- [ ] a\n"],
  ["is one of two twins, and one went", "- [!] a\n- [ ] a\n", "- [ ] a\n"],
  ["gained a twin", "- [!] a\n", "- [ ] a\n- [ ] a\n"],
  ["became code", "- [!] a\n", "```\n- [ ] a\n```\n"],
])("no task is found for one that %s", (_, before, after) => follows(before, after));

test("a tick changes one character, and none if the box is as wanted", () => {
  expect(withTick("- [ ] a\r\n", 3, true)).toBe("- [x] a\r\n");
  expect(withTick("- [X] a", 3, true)).toBe("- [X] a");
  expect(withTick("- [X] a", 3, false)).toBe("- [ ] a");
});
