import { describe, expect, test } from "vitest";
import { choices, expectAsked, expectMerged, wrap } from "./testing/outcomes";

describe("lists", () => {
  test.each([
    ["neighbouring items", "- a\n- b\n", "- A\n- b\n", "- a\n- B\n", "- A\n- B\n"],
    ["items on both sides of one", "- a\n- b\n- c", "- A\n- b\n- C", "- a\n- B\n- c", "- A\n- B\n- C"],
    ["ticks", "- [ ] a\n- [ ] b\n", "- [x] a\n- [ ] b\n", "- [ ] a\n- [x] b\n", "- [x] a\n- [x] b\n"],
    ["an item added beside one edited", "- a\n- b", "- a\n- B", "- a\n- b\n- c", "- a\n- B\n- c"],
    ["an item deleted beside one edited", "- a\n- b\n- c\n", "- a\n- c\n", "- a\n- b\n- C\n", "- a\n- C\n"],
    ["an item deleted beside one added", "- a\n- b\n", "- a\n", "- a\n- b\n- c\n", "- a\n- c\n"],
    ["neighbours deleted", "- a\n- b\n- c\n", "- b\n- c\n", "- a\n- c\n", "- c\n"],
    ["renumbering", "1. a\n2. b\n", "1. new\n2. a\n3. b\n", "1. a\n2. B\n", "1. new\n2. a\n3. B\n"],
    ["another bullet", "* a\n* b\n", "- a\n- b\n", "* a\n* B\n", "- a\n- B\n"],
    ["a moved item", "- a\n- b\n- c\n- d\n", "- b\n- c\n- d\n- a\n", "- A\n- b\n- c\n- d\n", "- b\n- c\n- d\n- A\n"],
  ])("merge: %s", (_, base, mine, theirs, expected) => expectMerged(base, mine, theirs, expected));

  test.each([
    ["one item", "- buy milk\n- b\n", "- sell milk\n- b\n", "- buy eggs\n- b\n"],
    ["an item deleted and ticked", "- [ ] a\n- [ ] b\n", "- [ ] b\n", "- [x] a\n- [ ] b\n"],
    ["a child of a deleted item", "- a\n- b\n- c\n", "- a\n- c\n", "- a\n- b\n  - child\n- c\n"],
    ["a number changed two ways", "1984. A year\n", "1985. A year\n", "1986. A year\n"],
  ])("ask: %s", (_, base, mine, theirs) => void expectAsked(base, mine, theirs));
});

describe("tables", () => {
  const table = (...rows) => `| Fruit | Count |\n|---|---|\n${rows.map((row) => `| ${row} |\n`).join("")}`;
  const base = table("fig | 1", "pear | 2");

  test("merge neighbouring rows", () =>
    expectMerged(base, table("fig | 5", "pear | 2"), table("fig | 1", "pear | 7"), table("fig | 5", "pear | 7")));

  test("merge a row added between two that were edited", () =>
    expectMerged(
      base,
      table("fig | 5", "pear | 7"),
      table("fig | 1", "kiwi | 3", "pear | 2"),
      table("fig | 5", "kiwi | 3", "pear | 7"),
    ));

  test("merge new padding with an edit", () =>
    expectMerged(base, table("fig   | 1", "pear  | 2"), table("fig | 1", "pear | 7"), table("fig   | 1", "pear | 7")));

  test("merge different cells of a row", () =>
    expectMerged(base, table("date | 1", "pear | 2"), table("fig | 5", "pear | 2"), table("date | 5", "pear | 2")));

  test("ask about one cell", () => void expectAsked(base, table("fig | 3", "pear | 2"), table("fig | 5", "pear | 2")));

  test("ask about a new row against a new column", () => {
    choices(base, base.replaceAll("|\n", "|---|\n"), table("fig | 1", "pear | 2", "kiwi | 3"));
  });
});

describe("code", () => {
  const line = "const total = price * count + shipping - discount + tax + tip; // Rough. Check it.";
  const edits = (base) => [base, base.replace("const", "let"), base.replace("Check", "Test")];

  test.each([
    ["fenced", `\`\`\`js\n${line}\n\`\`\`\n`],
    ["fenced with tildes, after a blank line", `~~~\nfirst();\n\n${line}\n~~~\n`],
    ["fenced inside a longer fence", `\`\`\`\`\n\`\`\`\n${line}\n\`\`\`\n\`\`\`\`\n`],
    ["fenced in a list", `- Run:\n\n  \`\`\`\n  ${line}\n  \`\`\`\n`],
    ["fenced in a quotation", `> \`\`\`\n> ${line}\n> \`\`\`\n`],
    ["indented", `Run:\n\n    ${line}\n`],
    ["inline", `Run \`${line}\` now.\n`],
    ["in front matter", `---\nrun: ${line}\n---\n`],
    ["in a heading", `# ${line}\n`],
  ])("asks about one line changed by both: %s", (_, base) => void expectAsked(...edits(base)));

  test("asks about neighbouring lines", () => {
    expectAsked("```\na = 1\nb = a\n```\n", "```\nc = 1\nb = a\n```\n", "```\na = 1\nb = a + 1\n```\n");
  });

  test("merges lines further apart", () =>
    expectMerged("```\na\nb\nc\n```", "```\nA\nb\nc\n```", "```\na\nb\nC\n```", "```\nA\nb\nC\n```"));

  test("merges neighbouring fields and link definitions", () => {
    expectMerged(
      "---\na: 1\nb: 2\n---\n",
      "---\na: 3\nb: 2\n---\n",
      "---\na: 1\nb: 4\n---\n",
      "---\na: 3\nb: 4\n---\n",
    );
    expectMerged("[a]: /a\n[b]: /b\n", "[a]: /A\n[b]: /b\n", "[a]: /a\n[b]: /B\n", "[a]: /A\n[b]: /B\n");
  });
});

describe("a re-wrapped paragraph", () => {
  const text =
    "The ferry leaves the harbour at nine and calls at both islands. Bring a coat, because the deck is cold.";
  const edited = text.replace("nine", "noon");

  test("takes the other side's edit", () => expectMerged(text, wrap(text, 30), edited, wrap(edited, 30)));
  test("takes it when unwrapped", () => expectMerged(wrap(text, 30), text, wrap(edited, 30), edited));
  test("keeps one wrapping of two", () =>
    expectMerged(wrap(text, 60), wrap(text, 20), wrap(edited, 45), wrap(edited, 20)));
  test("may be deleted", () => expectMerged(`${text}\n\nEnd.`, `${wrap(text, 30)}\n\nEnd.`, "End.", "End."));

  test.each([
    ["> ", "> "],
    ["- ", "  "],
  ])("keeps the margin of '%s'", (lead, margin) =>
    expectMerged(lead + text, lead + wrap(text, 30, margin), lead + edited, lead + wrap(edited, 30, margin)),
  );

  test("does not turn a dash into a list", () =>
    expectMerged("It is so cold.", "It is\nso cold.", "It is - cold.", "It is - cold."));
  test("still asks about a clash", () => void choices(text, wrap(text.replace("nine", "ten"), 30), edited));
});

describe("a moved section", () => {
  const [a, b, c] = [
    "# A\n\nApples are red.\n\nThey keep.",
    "# B\n\nBeans are green.\n\nThey climb.",
    "# C\n\nCorn is tall.\n\nIt sways.",
  ];
  const page = (...sections) => sections.join("\n\n");
  const base = page(a, b, c);
  const orders = [
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ];

  describe.each([
    ["an edit", (section) => section.replace(/\.\n/, " now.\n")],
    ["a new heading", (section) => section.replace("\n", " list\n")],
    ["an edit to its last line", (section) => `${section} Truly.`],
    ["a new last paragraph", (section) => `${section}\n\nMore.`],
  ])("takes %s along", (_, edit) => {
    test.each(orders)("to the order %i %i %i", (...order) => {
      for (const target of [a, b, c]) {
        const edited = [a, b, c].map((section) => (section === target ? edit(section) : section));
        const arranged = (sections) => page(...order.map((index) => sections[index]));
        expectMerged(base, arranged([a, b, c]), page(...edited), arranged(edited));
      }
    });
  });

  test("takes both sides' edits", () => {
    const [mine, theirs] = [(text) => text.replace("red", "ripe"), (text) => text.replace("keep", "last")];
    expectMerged(base, mine(page(b, c, a)), theirs(base), mine(theirs(page(b, c, a))));
  });

  test("is a question if the other side deleted it", () => void expectAsked(base, page(b, c, a), page(b, c)));

  test("is a question if the other side moved it elsewhere", () => {
    const [d, e] = [b.replaceAll(/\w+/g, "d$&"), c.replaceAll(/\w+/g, "e$&")];
    expectAsked(page(a, b, c, d, e), page(b, c, a, d, e), page(b, c, d, e, a));
  });

  test("merges a new section beside a deleted one", () => expectMerged(page(a, b), a, base, page(a, c)));
});

describe("text without spaces", () => {
  test.each([
    [
      "Chinese sentences",
      "今天下雨。我们在家。",
      "今天下雪。我们在家。",
      "今天下雨。他们在家。",
      "今天下雪。他们在家。",
    ],
    [
      "Japanese sentences",
      "雨です。家にいます。",
      "雪です。家にいます。",
      "雨です。店にいます。",
      "雪です。店にいます。",
    ],
    ["a wrap", "今天下雨，我们在家。", "今天下雨，\n我们在家。", "今天下雨，我们在校。", "今天下雨，\n我们在校。"],
    ["spaces round a Latin word", "使用Rust编写。", "使用 Rust 编写。", "使用Rust编译。", "使用 Rust 编译。"],
    [
      "the far ends of a Thai line",
      "วันนี้ฝนตกหนักมากและพวกเราจะอยู่ที่บ้านกันทั้งวัน",
      "พรุ่งนี้ฝนตกหนักมากและพวกเราจะอยู่ที่บ้านกันทั้งวัน",
      "วันนี้ฝนตกหนักมากและพวกเราจะอยู่ที่บ้านกันทั้งคืน",
      "พรุ่งนี้ฝนตกหนักมากและพวกเราจะอยู่ที่บ้านกันทั้งคืน",
    ],
  ])("merges %s", (_, base, mine, theirs, expected) => expectMerged(base, mine, theirs, expected));

  test("asks about the sentence when edits are a few characters apart", () => {
    expect(expectAsked("你好。今天下雨。再见。", "你好。明天下雨。再见。", "你好。今天下雪。再见。").both).toBe(
      "你好。明天下雨。今天下雪。再见。",
    );
  });
});
