import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { type Client, createClient } from "@/lib/client";
import { findBrowser } from "@/scripts/browser.mjs";
import { addProbes } from "./browser-probes";
import { itemMaker, withMarks } from "./prose";
import { percentiles, printTable, withServer, withWorkspace } from "./served";

const threads = 500;
const rounds = Number(process.env.BENCH_ROUNDS ?? 15);
const sentence = "the plan was put to the team again ";
const texts = { read: "article .markdown", edit: ".cm-content" };
type View = keyof typeof texts;

/** Two pages of 100 KB with the same text. The second has its threads spread evenly, every fifth with a reply. */
async function makePages(api: Client) {
  const nextItem = itemMaker();
  const body = Array.from({ length: 50 }, () => withMarks(nextItem().body.trim())).join("\n\n");
  const [plain, discussed] = [
    await api.documents.create({ title: "Plain", body }),
    await api.documents.create({ title: "Discussed", body }),
  ];
  const phrases = [...body.matchAll(/\b[a-z]+ [a-z]+ [a-z]+\b/g)];
  const comments = api.documents.comments(discussed.id);
  for (let nth = 0; nth < threads; nth++) {
    const { index, 0: phrase } = phrases[Math.floor((nth * phrases.length) / threads)] as RegExpExecArray;
    const text = nextItem().title;
    const { id } = await comments.add({ text, version: 1, range: [index, index + phrase.length] });
    if (nth % 5 === 0) await comments.add({ text, reply_to: id });
  }
  return [plain.id, discussed.id] as const;
}

const firstCard = (page: Page) => page.getByRole("group", { name: /^Thread/ }).first();

/** From the start of a navigation with nothing cached to the frame that shows the text, and to the first cards. */
async function open(page: Page, view: View, id: number, hasThreads: boolean) {
  const watch = (selector: string) => `probes.shown(${JSON.stringify(selector)}, "")`;
  await page.addInitScript(`globalThis.shown = [${watch(texts[view])}, ${watch("[data-card]")}]`);
  await page.goto(`/${view}/documents/${id}`);
  const text = await page.evaluate<number>("shown[0]");
  return { text, cards: hasThreads ? await page.evaluate<number>("shown[1]") : Number.NaN };
}

/** In the middle of the text, where the margin is full. */
async function type(page: Page, hasThreads: boolean) {
  await page.locator(texts.edit).evaluate((body) => {
    const pane = body.closest(".overflow-y-auto") as Element;
    pane.scrollTop = (pane.scrollHeight - pane.clientHeight) / 2;
  });
  await sleep(700);
  if (hasThreads) await firstCard(page).waitFor();
  await page.mouse.click(600, 400);
  await sleep(300);
  for (const key of sentence) {
    await page.keyboard.press(key);
    await sleep(90);
  }
  return page.evaluate(() => probes.keys);
}

async function measure(browser: Browser, url: string, ids: readonly [number, number]) {
  const samples = new Map<string, [number[], number[]]>();
  const note = (name: string, nth: number, ...times: number[]) => {
    const pair = samples.get(name) ?? [[], []];
    pair[nth]?.push(...times);
    samples.set(name, pair);
  };
  // In turns, so that a busy moment touches both alike.
  for (let round = 0; round < rounds; round++) {
    for (const view of ["read", "edit"] as const) {
      for (const [nth, id] of ids.entries()) {
        const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
        await addProbes(page);
        const { text, cards } = await open(page, view, id, nth === 1);
        const name = view === "read" ? "reading view" : "editor";
        note(`opening the ${name}`, nth, text);
        if (nth === 1) note(`first cards in the ${name}`, nth, cards);
        if (view === "edit") note("a key press", nth, ...(await type(page, nth === 1)));
        await page.close();
      }
    }
  }
  return samples;
}

await withWorkspace((location) =>
  withServer(location, async (url) => {
    const ids = await makePages(createClient({ url }));
    const browser = await chromium.launch({ executablePath: await findBrowser() });
    const samples = await measure(browser, url, ids).finally(() => browser.close());
    const rows = [...samples].flatMap(([name, [plain, discussed]]) =>
      (name === "a key press" ? (["p50", "p95"] as const) : (["p50"] as const)).map((share) => {
        const [none, many] = [percentiles(plain)[share], percentiles(discussed)[share]];
        return plain.length > 0
          ? [`${name}, ${share}`, none, many, (many / none).toFixed(2)]
          : [`${name}, ${share}`, "", many, ""];
      }),
    );
    printTable(["Milliseconds", "No comments", `${threads} threads`, "Ratio"], rows);
  }),
);
