import { describe, expect, test } from "vitest";
import { mergedText, mergeItem, mergeText } from ".";
import { choices, expectAsked, expectMerged, merged } from "./testing/outcomes";

describe("merges", () => {
  test.each([
    ["different paragraphs", "One.\n\nTwo.\n", "First.\n\nTwo.\n", "One.\n\nSecond.\n", "First.\n\nSecond.\n"],
    ["lines with one between", "a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"],
    ["neighbouring short lines", "milk\neggs\n", "oat milk\neggs\n", "milk\nsix eggs\n", "oat milk\nsix eggs\n"],
    ["neighbouring sentences", "It is red. We ran.", "It is blue. We ran.", "It is red. I ran.", "It is blue. I ran."],
    ["a sentence deleted beside one edited", "Go on. Be calm.", "Go on.", "Go in. Be calm.", "Go in."],
    ["a sentence added after one edited", "It is red.", "It is blue.", "It is red. Look!", "It is blue. Look!"],
    ["sentences added at each end", "Middle.", "Start. Middle.", "Middle. End.", "Start. Middle. End."],
    ["a paragraph added after one edited", "Old text", "New text", "Old text\n\nMore", "New text\n\nMore"],
    ["a paragraph added before one edited", "Old text", "New text", "More\n\nOld text", "More\n\nNew text"],
    ["a paragraph deleted beside one edited", "One.\n\nTwo.", "One.", "First.\n\nTwo.", "First."],
    ["a last line end and an edit", "It is red.", "It is red.\n", "It is blue.", "It is blue.\n"],
    ["blank lines that both changed", "a\n\n\n\nb\n", "a\n\n\nb\n", "a\n\nb\n\nc\n", "a\n\n\nb\n\nc\n"],
    ["the same fix, and one more", "Teh cat sat.", "The cat sat.", "The cat sits.", "The cat sits."],
    [
      "the far ends of a long sentence",
      "The team will meet in the large hall on Monday.",
      "Our team will meet in the large hall on Monday.",
      "The team will meet in the large hall on Friday.",
      "Our team will meet in the large hall on Friday.",
    ],
  ])("%s", (_, base, mine, theirs, expected) => expectMerged(base, mine, theirs, expected));

  test("and says whose each piece is", () => {
    expect(mergeText({ base: "a\nb\nc\n", mine: "A\nb\nc\n", theirs: "a\nb\nC\n" }).chunks).toEqual([
      { kind: "clean", text: "A", from: "mine" },
      { kind: "clean", text: "\nb\n", from: "base" },
      { kind: "clean", text: "C", from: "theirs" },
      { kind: "clean", text: "\n", from: "base" },
    ]);
  });
});

describe("a paragraph that both sides add", () => {
  const added = "This paragraph was added twice.";

  test("appears once", () =>
    expectMerged(
      "One.\n\nTwo.",
      `First.\n\n${added}\n\nTwo.`,
      `One.\n\n${added}\n\nSecond.`,
      `First.\n\n${added}\n\nSecond.`,
    ));

  test("appears once when one side adds another too", () =>
    expectMerged("One.", `One.\n\n${added}`, `One.\n\n${added}\n\nMore.`, `One.\n\n${added}\n\nMore.`));

  test("appears once when each side also adds its own", () =>
    expect(merged("One.", `One.\n\n${added}\n\nMine.`, `One.\n\n${added}\n\nTheirs.`)).toBe(
      `One.\n\n${added}\n\nTheirs.\n\nMine.`,
    ));

  test("is a question when they put it in different places", () => {
    expectAsked("A.\n\nB.\n\nC.\n", `A.\n\n${added}\n\nB.\n\nC.\n`, `A.\n\nB.\n\nC.\n\n${added}\n`);
  });
});

describe("asks about", () => {
  test.each([
    ["one word changed two ways", "The cat sat.", "The dog sat.", "The fox sat."],
    ["two ends of one word", "Use minigrep.", "Use maxigrep.", "Use minigrip."],
    ["two fixes of one mistake", "The results is good.", "The result is good.", "The results are good."],
    [
      "edits a few words apart",
      "We can ship it on Monday.",
      "We cannot ship it on Monday.",
      "We can ship it on Friday.",
    ],
    [
      "edits on either side of a wrap",
      "We can ship\nit on Monday.",
      "We can test\nit on Monday.",
      "We can ship\nit by Monday.",
    ],
    ["edits around an abbreviation", "Ask Dr. Lee now.", "Tell Dr. Lee now.", "Ask Dr. Kim now."],
    ["an edit beside sentences that were joined", "It rains. We stay.", "It rains and We stay.", "It rains. I stay."],
    ["different words at one spot", "A cat.", "A big cat.", "A black cat."],
    ["two wordings of a first text", "", "Plan for Monday", "Plan for Friday"],
    ["a deleted word against its edit", "A very big cat.", "A big cat.", "A really big cat."],
    ["a deleted sentence against its edit", "Go. Be calm. Rest.", "Go. Rest.", "Go. Be kind. Rest."],
    ["a deleted last sentence against its edit", "Go. Be calm.", "Go.", "Go. Be kind."],
    ["a deleted paragraph against its edit", "A.\n\nB b.\n\nC.\n", "A.\n\nC.\n", "A.\n\nB c.\n\nC.\n"],
    ["a deleted last paragraph against its edit", "A.\n\nB b.\n", "A.\n", "A.\n\nB c.\n"],
    ["a deleted paragraph against more of it", "A.\n\nB.\n\nC.\n", "A.\n\nC.\n", "A.\n\nB. More.\n\nC.\n"],
    ["an emptied text against an edit", "One. Two.", "", "One. Three."],
    [
      "a moved sentence against its deletion",
      "The first one is here. B is the second one. C is the third one.",
      "B is the second one. C is the third one. The first one is here.",
      "B is the second one. C is the third one.",
    ],
  ])("%s", (_, base, mine, theirs) => void expectAsked(base, mine, theirs));

  test("only the sentence at issue, and keeps the other edits whatever the answer", () => {
    expect(
      choices("It is red. We ran. The end.", "It is blue. We sat. The end.", "It is red. We hid. An end."),
    ).toEqual({
      conflicts: [{ base: "We ran.", mine: "We sat.", theirs: "We hid." }],
      mine: "It is blue. We sat. An end.",
      theirs: "It is blue. We hid. An end.",
      both: "It is blue. We sat. We hid. An end.",
    });
  });

  test("each paragraph apart", () => {
    expect(expectAsked("A.\n\nB.\n\nC.", "D.\n\nE.\n\nF.", "G.\n\nH.\n\nI.").conflicts).toHaveLength(3);
  });

  test.each([
    ["👨‍👩‍👧", "👨‍👩‍👦", "👨‍👨‍👧"],
    ["😀", "😁", "😂"],
    ["今天下雨", "今天下雪", "今天下雾"],
    ["cafe\u0301", "cafe\u0300", "cafe\u0302"],
  ])("the whole of %s", (base, mine, theirs) => {
    expect(choices(base, mine, theirs).conflicts).toEqual([{ base, mine, theirs }]);
  });
});

describe("line ends", () => {
  test("are no change by themselves", () => {
    expect(merged("a\r\nb\r\n", "a\nb\n", "a\r\nB\r\n")).toBe("a\r\nB\r\n");
    expect(merged("a\r\nb\r\n", "A\r\nb\r\n", "a\nb\n")).toBe("A\r\nb\r\n");
  });

  test("follow theirs, unmixed", () => {
    expect(merged("a\r\nb\r\nc\r\n", "A\nnew\nb\nc\n", "a\r\nb\r\nC\r\n")).toBe("A\r\nnew\r\nb\r\nC\r\n");
    expect(merged("a\r\nb\r\nc\r\n", "A\r\nb\r\nc\r\n", "a\nb\nC\n")).toBe("A\nb\nC\n");
  });

  test("stay unmixed in every answer to a conflict", () => {
    expect(choices("A.\r\n\r\nZ.", "B.\n\nZ.", "C.\r\n\r\nZ.").both).toBe("B.\r\n\r\nC.\r\n\r\nZ.");
  });
});

describe("an item", () => {
  test("takes one side's title and the other's body", () => {
    const merge = mergeItem({
      base: { title: "Plan", body: "Old" },
      mine: { title: "New plan", body: "Old" },
      theirs: { title: "Plan", body: "New" },
    });
    expect([merge.clean, mergedText(merge.title), mergedText(merge.body)]).toEqual([true, "New plan", "New"]);
  });

  test("has one conflict over the whole of two new titles", () => {
    const merge = mergeItem({
      base: { title: "One. Two.", body: "" },
      mine: { title: "First. Two.", body: "" },
      theirs: { title: "One. Second.", body: "" },
    });
    expect(merge.clean).toBe(false);
    expect(merge.title.chunks).toEqual([
      { kind: "conflict", base: "One. Two.", mine: "First. Two.", theirs: "One. Second.", reason: "changed" },
    ]);
  });

  test("can have one past edit undone", () => {
    const [before, edited, current] = ["It is red. We ran.", "It is blue. We ran.", "It is blue. We sat.\n\nThe end."];
    expectMerged(edited, before, current, "It is red. We sat.\n\nThe end.");
  });
});

test("mergedText numbers the conflicts, and refuses to guess", () => {
  const merge = mergeText({ base: "Aa. Kept. Bb.", mine: "Cc. Kept. Dd.", theirs: "Ee. Kept. Ff." });
  expect(mergedText(merge, (_, index) => `[${index}]`)).toBe("[0] Kept. [1]");
  expect(() => mergedText(merge)).toThrow(/conflict/);
});
