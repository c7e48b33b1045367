import { times } from "../support/expectations";
import { expect } from "../support/fixtures";
import { createAll, find, marked, test, titles } from "../support/searching";

test("finds items of both collections, with plain snippets and the places of the matches", async ({ api }) => {
  const body = `${"Filler text. ".repeat(40)}😀 <b>The</b> Café\n\nopens at nine. ${"More filler. ".repeat(40)}`;
  const article = await api.create("articles", { title: "Opening hours", body });
  const document = await api.create("documents", { title: "A CAFE opens", body: "" });
  await api.create("documents", { title: "Only a cafe", body: "closed" });

  const { items, next } = await find(api, "cafe ope");
  expect(next).toBeNull();
  expect(items).toMatchObject([
    { collection: "documents", id: document.id, title: "A CAFE opens", snippet: "", snippet_marks: [], passage: null },
    { collection: "articles", id: article.id, title_marks: [[0, 7]], path: "Opening hours.md", passage: "Café" },
  ]);
  const { snippet, snippet_marks } = items[1];
  expect(snippet).toMatch(/^….*😀 The Café opens at nine\..*…$/);
  expect(marked(snippet, snippet_marks)).toEqual(["Café", "opens"]);
});

test("ranks titles that start with the query first, whole words before prefixes, then the newest", async ({ api }) => {
  await createAll(api, [
    { title: "Plan", body: "" },
    { title: "The old plan", body: "" },
    { title: "The new plan", body: "" },
    { title: "Planets", body: "plan" },
    { title: "Whole", body: "a plan" },
    { title: "Prefix", body: "planning" },
    { title: "Inside", body: "airplane" },
  ]);
  const best = ["Plan", "Planets", "The new plan", "The old plan", "Whole", "Prefix"];
  expect(await titles(api, "plan")).toEqual(best);
  expect(await titles(api, "pl")).toEqual(["Planets", "Plan", "The new plan", "The old plan", "Prefix", "Whole"]);
  expect(await titles(api, "pla new")).toEqual([]);

  await createAll(api, [
    { title: "Budget", body: "for spring" },
    { title: "Minutes", body: "spring budget" },
  ]);
  expect(await titles(api, "spring budget")).toEqual(["Minutes", "Budget"]);
});

test("a prefix after other words ranks alike, whether those words are in few items or in very many", async ({
  api,
}) => {
  await createAll(api, [
    { title: "Spring", body: "budgeting" },
    { title: "Whole", body: "spring bud" },
    { title: "Prefix", body: "spring budget" },
    { title: "Spring only", body: "bus" },
    { title: "Other", body: "budget" },
  ]);
  expect(await titles(api, "spring bud")).toEqual(["Whole", "Spring", "Prefix"]);
  await createAll(
    api,
    times(500, () => ({ title: "Filler", body: "spring" })),
  );
  expect(await titles(api, "spring bud")).toEqual(["Whole", "Spring", "Prefix"]);
});

test("an old title leads many newer bodies, and pages list each match once", async ({ api }) => {
  await api.create("articles", { title: "About roadmaps", body: "" });
  for (const round of [0, 1, 2]) {
    await createAll(
      api,
      times(500, (index) => ({ title: `Item ${round}-${index}`, body: index % 3 ? "roadmap" : "roadmaps" })),
    );
  }
  const seen = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await find(api, "roadmap", { cursor, limit: 200 });
    seen.push(...page.items.map(({ title }) => title));
    cursor = page.next;
  }
  expect(seen.slice(0, 2)).toEqual(["About roadmaps", "Item 2-499"]);
  expect([seen.length, new Set(seen).size]).toEqual([1501, 1501]);
});

test("case, accents and width do not matter, but letters do", async ({ api }) => {
  const cases = [
    ["Crème brûlée", ["CREME brulee", "cre\u0300me", "brûl"], ["cream"]],
    ["Re\u0301sume\u0301", ["résumé", "resume"], []],
    ["Straße Łódź İstanbul", ["STRASSE", "lodz", "istanbul"], []],
    ["Οδυσσέας ёлка мой", ["ΟΔΥΣΣΕΑΣ", "οδυσ", "елка"], ["мои"]],
    ["明日は東京で会議があります", ["東京", "京", "会議", "東京で会議", "す", "東京 会議"], ["京東", "京都"]],
    ["我们用Keepboth写文档", ["文档", "写", "keep", "用keepboth写"], ["档文"]],
    ["ガラスのバス", ["ガラス", "カ\u3099ラス", "ｶﾞﾗｽ"], ["カラス", "パス"]],
    ["서울에서 만나요", ["서울", "서울".normalize("NFD")], ["소울"]],
    ["किताब काम", ["किताब", "कि"], ["कताब", "कम"]],
    ["ฉันชอบกินข้าว", ["ข้าว"], ["ขาว"]],
    ["Frau Müller, Århus, Søren", ["mueller", "muller", "Müller", "muel", '"frau mueller aarhus soeren"'], ["moeller"]],
    ["Herr Schroeder", ["Schröder"], ["schroder"]],
    ["مُحَمَّد إلى المدرسة ٢٠٢٤", ["محمد", "الي", "المدرسه", "2024"], ["حمد"]],
    ["ＷＩＤＥ ﬁle hy\u00adphen Acme™ 🚀", ["wide", "file", "hyphen", "acme", "🚀"], ["🎉"]],
  ];
  await createAll(
    api,
    cases.map(([body], index) => ({ title: `${index}`, body })),
  );
  for (const [index, [body, hits, misses]] of cases.entries()) {
    for (const q of hits) {
      const { items } = await find(api, q);
      expect(items, q).toMatchObject([{ title: `${index}`, snippet: body }]);
      expect(items[0].snippet_marks, q).not.toEqual([]);
    }
    for (const q of misses) expect(await titles(api, q), q).toEqual([]);
  }
});

test("but for a pair of quotes, whatever is typed is text", async ({ api }) => {
  await createAll(api, [
    { title: "Plus", body: "Written in C++17." },
    { title: "Sharp", body: "Written in C#." },
    { title: "Cats", body: "Plain c, and not near the title: don't." },
  ]);
  expect(await titles(api, "c++")).toEqual(["Plus"]);
  expect(await titles(api, "C#")).toEqual(["Sharp"]);
  for (const q of ["AND", "NOT near", "title:", '"plain', "NEAR(title)", "-plain", "^plain*", "don’t", "plain & !c"]) {
    expect(await titles(api, q), q).toEqual(["Cats"]);
  }
  const long = [times(500, (index) => String.fromCharCode(0x4e00 + index)).join(""), "x".repeat(500)];
  for (const q of [
    "",
    " ",
    '"',
    "'",
    "\\",
    "*",
    ":*",
    "%",
    "_",
    "()",
    "\u0301",
    "ﷺ ⑴ ½ ŉ ﹰ",
    "written OR plain",
    ...long,
  ]) {
    expect(await titles(api, q), q).toEqual([]);
  }
  expect(await titles(api, "written", { cursor: "9999999999999999" })).toHaveLength(2);
  for (const query of ["", "q=%00", `q=${"x".repeat(501)}`, "q=a&limit=0", "q=a&cursor=x"]) {
    expect((await api.get(`/search?${query}`)).status, query).toBe(400);
  }
});
