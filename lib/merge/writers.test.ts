import { describe, expect, test } from "vitest";
import { choices, expectAsked, expectMerged } from "./testing/outcomes";

const edited = (text, ...edits) => edits.reduce((result, [old, now]) => result.replace(old, () => now), text);
const merges = (_, base, mine, theirs) =>
  expectMerged(base, edited(base, mine), edited(base, theirs), edited(base, mine, theirs));
const asks = (_, base, mine, theirs) => void expectAsked(base, edited(base, mine), edited(base, theirs));
const numbered = (...items) => items.map((item, i) => `${i + 1}. ${item}\n`).join("");

describe("sentences", () => {
  test.each([
    ["Korean", "비가 옵니다. 집에 있습니다.", ["비가", "눈이"], ["집에", "학교에"]],
    ["Russian", "Идёт дождь. Мы дома.", ["дождь", "снег"], ["Мы", "Они"]],
    ["without capitals", "it rains. we stay.", ["rains", "snows"], ["we", "they"]],
    ["ending in no", "She said no. We left.", ["She", "He"], ["left", "ran"]],
    ["ending in an address", "See https://example.com/a. We left.", ["See", "Read"], ["left", "ran"]],
    ["after a lone backtick", "Press the ` key. Then wait. We left.", ["Then", "Now"], ["left", "ran"]],
    ["after a lone dollar sign", "Set $HOME first. Then wait. We left.", ["Then", "Now"], ["left", "ran"]],
    ["with a link each", "See [a](/a) first. Then see [b](/b).", ["/a", "/A"], ["/b", "/B"]],
    ["written to one pattern", "- Figs. Not yet.\n- Pears. Not yet.\n", ["Figs", "Dates"], [/yet.\n$/, "now.\n"]],
  ])("merge apart: %s", merges);

  test.each([
    ["an unknown abbreviation", "It weighs 5 lbs. when full.", ["5", "6"], ["full", "empty"]],
    ["a quotation", 'He said "Stop!" and left.', ["He", "She"], ["left", "stayed"]],
    ["a date", "Come on Jan. 12 at noon.", ["Come", "Call"], ["noon", "one"]],
    ["a German ordinal", "Wir kommen am 3. Mai.", ["3.", "4."], ["Mai", "Juni"]],
    [
      "two fixes of one mistake",
      "The note that we sent to you last week were wrong.",
      ["note", "notes"],
      ["were", "was"],
    ],
    [
      "one word added at both ends",
      "Please send the signed form to the main office of the school by Friday.",
      ["Please", "Please urgently"],
      ["Friday", "Friday urgently"],
    ],
    [
      "more on a replaced sentence",
      "The fair is on Monday.",
      [/.+/, "Everything was cancelled."],
      [/$/, " Bring cake."],
    ],
  ])("ask: %s", asks);
});

describe("inline code", () => {
  const terms = "b + c + d + e + f + g + h + i + j + k";
  test.each([
    ["double backticks", `Run \`\`a \` ${terms}. Z\`\` now.`, ["`a", "`y"], ["Z", "Y"]],
    ["its spaces", "Use `a b` now.", ["a b", "a  b"], ["b`", "c`"]],
    ["mathematics", `So $a + ${terms} = z$ holds.`, ["$a", "$y"], ["z$", "x$"]],
    ["an HTML tag", `See <img src="a.png" alt="${terms}" width="3"> here.`, ["a.png", "b.png"], ["3", "4"]],
    ["a pre block", `<pre>\nlet a = ${terms} + z;\n</pre>\n`, ["let", "var"], ["z", "y"]],
    ["a link's text and target", "See [the guide](/a) now.", ["guide", "manual"], ["/a", "/b"]],
    ["a Chinese address", `见[文](https://example.com/${"历史年表".repeat(6)}总览)。`, [".com", ".org"], ["总", "概"]],
  ])("asks about %s", asks);
});

describe("numbered lists", () => {
  test.each([
    ["two new items", "abcd", "xabcd", "abcyd", "xabcyd"],
    ["a new first and last item", "abc", "xabc", "abcy", "xabcy"],
    ["a removed and a new item", "abcd", "bcd", "abcyd", "bcyd"],
    ["two removed items", "abcde", "bcde", "abce", "bce"],
  ])("keep counting after %s", (_, ...lists) => expectMerged(...lists.map((list) => numbered(...list))));

  test("stay all ones", () =>
    expectMerged("1. a\n1. b\n", "1. x\n1. a\n1. b\n", "1. a\n1. b\n1. y\n", "1. x\n1. a\n1. b\n1. y\n"));

  test("count apart from the lists inside them", () => {
    const b = "b\n   1. one\n   2. two";
    expectMerged(
      numbered("a", b, "c"),
      numbered("x", "a", b, "c"),
      numbered("a", b, "c", "y"),
      numbered("x", "a", b, "c", "y"),
    );
  });

  test("ask about the items and not about the numbers after them", () => {
    const outcome = choices(numbered(..."abc"), numbered("a", "x", ..."bc"), numbered("a", "x y", "z", ..."bc"));
    expect(outcome.conflicts).toHaveLength(1);
    expect(outcome.both).toBe(numbered("a", "x", "x y", "z", ..."bc"));
  });

  test.each([
    ["neighbours swap", [1, 0, 2]],
    ["the ends swap", [2, 1, 0]],
  ])("never put an edit on the wrong look-alike when %s", (_, order) => {
    const items = ["Figs", "Pears", "Plums"].map((fruit) => `${fruit} to buy. Due on Monday.`);
    const base = numbered(...items);
    const moved = numbered(...order.map((i) => items[i]));
    expectMerged(base, moved, base.replace("Monday", "Friday"), moved.replace(/(Figs.*)Monday/, "$1Friday"));
  });
});

describe("tables", () => {
  test("merge when both sides re-align them", () =>
    expectMerged(
      "| a | b |\n|:-|-:|\n| x | 1 |\n| y | 2 |\n",
      "| a   | b |\n|:----|--:|\n| xxx | 1 |\n| y   | 2 |\n",
      "| a |    b |\n|:--|-----:|\n| x |    1 |\n| y | 2000 |\n",
      "| a |    b |\n|:--|-----:|\n| xxx | 1 |\n| y | 2000 |\n",
    ));

  test("ask about a new row against swapped columns", () => {
    const base = "| a | b |\n|---|---|\n| x | 1 |\n";
    choices(base, "| b | a |\n|---|---|\n| 1 | x |\n", `${base}| y | 2 |\n`);
  });
});

describe("edits far apart", () => {
  const page = "One.\n\nTwo.\n\nThree.\n";
  const twice = "Said twice.\n\nMiddle.\n\nSaid twice.\n\nEnd.\n";
  const moved = "The first is here. The second is here too.\n\n";

  test.each([
    [
      "one sentence added twice",
      page,
      ["One.", "One. Bring your own lunch."],
      ["Three.", "Three. Bring your own lunch."],
    ],
    ["one item added twice", "- a\n- b\n- c\n", [/^/, "- milk\n"], [/$/, "- milk\n"]],
    ["one footnote defined twice", page, ["One.", "One.\n\n[^1]: A."], ["Three.", "Three.\n\n[^1]: B."]],
    ["one link defined twice", "[a]: /a\n[b]: /b\n", [/^/, "[n]: /1\n"], [/$/, "[N]: /2\n"]],
    ["one field set twice", "---\na: 1\nb: 2\n---\n", ["a:", "draft: true\na:"], ["2", "2\ndraft: false"]],
    ["each copy of a paragraph removed", twice, ["Said twice.\n\nM", "M"], ["Said twice.\n\nE", "E"]],
  ])("ask about %s", asks);

  test("ask about a sentence that both moved and edited", () => {
    const line = (day) => `We meet on ${day}.\n\n`;
    choices(
      line("Monday") + page,
      page.replace("Three", `${line("Friday")}Three`),
      `${page}\n${line("Sunday").trim()}\n`,
    );
  });

  test("ask about a paragraph moved and edited, against its deletion", () => {
    choices(moved + page, `${page}\n${moved.replace("first", "best").trim()}\n`, page);
  });
});

test("a deleted heading is a question if the other side pulled it into a paragraph", () => {
  const base = "We sell figs.\n\nOld note\n\n# Ripe pears.\n\nThe end";
  choices(base, "We sell Ripe pears.\n\nThe end", "We sell figs.\n\nThe end");
});

test("a section that both sides add appears once", () =>
  expectMerged("A.\n\nZ.", "A.\n\n# N\n\nNew.\n\nZ.", "A!\n\n# N\n\nNew.\n\nZ.", "A!\n\n# N\n\nNew.\n\nZ."));

test("a new section is a question if the other side replaced the whole page", () => {
  const base = ["A", "B", "C"].map((name) => `# ${name}\n\nAbout ${name}.\n`).join("\n");
  choices(base, "This page has moved.\n", `${base}\n# D\n\nAbout D.\n`);
});

test("a byte order mark is no edit to the first line", () =>
  expectMerged("\uFEFF# A\n\nOne.\n", "# A\n\nTwo.\n", "\uFEFF# B\n\nOne.\n", "# B\n\nTwo.\n"));
