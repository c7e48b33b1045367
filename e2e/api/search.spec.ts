import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { times } from "../support/expectations";
import { test as base, expect } from "../support/fixtures";
import { ifMatch } from "../support/http";

const test = base.extend({
  // Results depend on every item, so each test starts with none.
  api: async ({ workspace }, use) => use((await workspace.serve()).api),
});

async function find(api, q, more = {}) {
  const answer = await api.get(`/search?${new URLSearchParams({ q, ...more })}`);
  expect(answer.status, `${q}: ${answer.text}`).toBe(200);
  return answer.body;
}

const titles = async (api, q, more = {}) => (await find(api, q, more)).items.map(({ title }) => title);
const marked = (text, marks) => marks.map(([start, end]) => text.slice(start, end));

async function createAll(api, items) {
  const operations = items.map((item) => ({ op: "create", collection: "documents", ...item }));
  expect((await api.post("/batch", { operations })).status).toBe(200);
}

test("finds items of both collections, with plain snippets and the places of the matches", async ({ api }) => {
  const body = `${"Filler text. ".repeat(40)}😀 <b>The</b> Café\n\nopens at nine. ${"More filler. ".repeat(40)}`;
  const article = await api.create("articles", { title: "Opening hours", body });
  const document = await api.create("documents", { title: "A CAFE opens", body: "" });
  await api.create("documents", { title: "Only a cafe", body: "closed" });

  const { items, next } = await find(api, "cafe ope");
  expect(next).toBeNull();
  expect(items).toMatchObject([
    { collection: "documents", id: document.id, title: "A CAFE opens", snippet: "", snippet_marks: [] },
    { collection: "articles", id: article.id, title_marks: [[0, 7]] },
  ]);
  const { snippet, snippet_marks } = items[1];
  expect(snippet).toMatch(/^….*😀 <b>The<\/b> Café opens at nine\..*…$/);
  expect(marked(snippet, snippet_marks)).toEqual(["Café", "opens"]);
});

test("another server sees each save, trashing and restore at once", async ({ api, workspace }) => {
  const other = (await workspace.serve()).api;
  const { path } = await api.create("documents", { title: "Notes", body: "word1x" });
  for (let version = 1; version < 15; version++) {
    await api.save(path, version, { title: "Notes", body: `word${version + 1}x` });
    const [now, before] = await Promise.all([titles(other, `word${version + 1}x`), titles(api, `word${version}x`)]);
    expect({ now, before }).toEqual({ now: ["Notes"], before: [] });
  }
  await api.delete(path, ifMatch(15));
  expect(await titles(other, "notes")).toEqual([]);
  await api.post(`${path}/restore`, { from_version: 3 }, ifMatch(16));
  expect(await titles(other, "word3x")).toEqual(["Notes"]);
});

test("a save that a crash kept from the index is found after the restart", async ({ workspace }) => {
  const server = await workspace.serve();
  await server.api.create("documents", { title: "Survivor" });
  await server.stop("SIGKILL");
  expect(await titles((await workspace.serve()).api, "survivor")).toEqual(["Survivor"]);
});

test("ranks titles first, whole words before prefixes, then the newest", async ({ api }) => {
  await createAll(api, [
    { title: "Plan", body: "" },
    { title: "The old plan", body: "" },
    { title: "The new plan", body: "" },
    { title: "Planets", body: "plan" },
    { title: "Whole", body: "a plan" },
    { title: "Prefix", body: "planning" },
    { title: "Inside", body: "airplane" },
  ]);
  const best = ["Plan", "The new plan", "The old plan", "Planets", "Whole", "Prefix"];
  expect(await titles(api, "plan")).toEqual(best);
  expect(await titles(api, "pl")).toEqual(["Planets", "The new plan", "The old plan", "Plan", "Prefix", "Whole"]);
  expect(await titles(api, "pla new")).toEqual([]);

  await createAll(api, [
    { title: "Budget", body: "for spring" },
    { title: "Minutes", body: "spring budget" },
  ]);
  expect(await titles(api, "spring budget")).toEqual(["Budget", "Minutes"]);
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
  expect(await titles(api, "spring bud")).toEqual(["Spring", "Whole", "Prefix"]);
  for (let round = 0; round < 10; round++)
    await createAll(
      api,
      times(500, () => ({ title: "Filler", body: "spring" })),
    );
  expect(await titles(api, "spring bud")).toEqual(["Spring", "Whole", "Prefix"]);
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

test("whatever is typed is text", async ({ api }) => {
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

test("a 5 MiB body of distinct words is searchable from its first word to its last", async ({ api }) => {
  const middle = times(640_000, (index) => `w${(index + 36 ** 4).toString(36)}q`).join(" ");
  const body = `aardvark ${middle} ${"x".repeat(5 * 1024 * 1024 - middle.length - 19)} zymology`;
  const { path } = await api.create("documents", { title: "Huge", body });
  await api.create("documents", { title: "Small", body: "aardvark zymo" });

  expect(await titles(api, "aardvark zymo")).toEqual(["Small", "Huge"]);
  expect(await titles(api, "huge zymology")).toEqual(["Huge"]);
  expect(await titles(api, "zymology absent")).toEqual([]);
  const [{ snippet, snippet_marks }] = (await find(api, "zymology")).items;
  expect(marked(snippet, snippet_marks)).toEqual(["zymology"]);

  await api.save(path, 1, { title: "Huge", body: "Short again" });
  expect(await titles(api, "zymology")).toEqual([]);
});

test("private items neither show nor crowd out what may be read", async ({ api, workspace }) => {
  const admin = await api.signIn(await workspace.addUser("Example Admin", "admin"));
  const owner = await api.signIn(await workspace.addUser("Example Owner", "editor"));
  await owner.create("documents", { title: "Open", body: "merger" });
  const { path } = await owner.create("articles", { title: "Shared merger", visibility: "private" });
  await createAll(
    owner,
    times(300, () => ({ title: "Merger", visibility: "private" })),
  );

  expect((await api.get("/search?q=merger")).status).toBe(401);
  expect(await find(admin, "merger", { limit: 1 })).toMatchObject({ items: [{ title: "Open" }], next: null });
  expect(await titles(owner, "merger", { limit: 2 })).toEqual(["Merger", "Merger"]);

  await owner.put(`${path}/sharing`, { people: [{ id: admin.user.id, access: "view" }] }, { "if-match": '"s1"' });
  expect(await titles(admin, "merger")).toEqual(["Shared merger", "Open"]);
  await owner.put(`${path}/sharing`, { people: [] }, { "if-match": '"s2"' });
  expect(await titles(admin, "merger")).toEqual(["Open"]);
});

for (const others of [0, 400]) {
  test(`deleting forever removes the words of every version, among ${others} items`, async ({
    workspace,
    database,
  }) => {
    const server = await workspace.serve();
    const { api } = server;
    const noise = () => times(600, () => randomBytes(6).toString("hex")).join(" ");
    if (others)
      await createAll(
        api,
        times(others, () => ({ title: "Other", body: noise() })),
      );
    const { path } = await api.create("documents", { title: "Doomed", body: "xylophonist" });
    expect(await titles(api, "xylophonist")).toEqual(["Doomed"]);
    await api.save(path, 1, { title: "Doomed", body: "quizzically" });
    expect(await titles(api, "quizzically")).toEqual(["Doomed"]);
    await api.delete(path, ifMatch(2));
    expect((await api.delete(`${path}/forever`, ifMatch(3))).status).toBe(200);

    expect(await workspace.query("select 1 from search_entries")).toHaveLength(others);
    expect(await workspace.query("select 1 from search_terms")).toHaveLength(others);
    expect(await titles(api, "doomed")).toEqual([]);
    if (database === "postgres") return;
    await expect.poll(() => workspace.query("select 1 from search_erasures")).toEqual([]);
    await server.stop("SIGTERM");
    // The index leaves out letters that a term shares with the one before it.
    expect(readFileSync(workspace.file, "latin1").match(/lophonist|izzically|oomed/g)).toBeNull();
  });
}
