import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { ChangeSet } from "@codemirror/state";
import { chromium, type Page } from "@playwright/test";
import WebSocket from "ws";
import { type Client, createClient } from "@/lib/client";
import { LiveClient } from "@/lib/live/client/live-client";
import { findBrowser } from "@/scripts/browser.mjs";
import { addProbes, paintedAfter } from "./browser-probes";
import { itemMaker, seeded, withMarks } from "./prose";
import { percentiles, printTable, withServer, withWorkspace } from "./served";

const rounds = 20;
const sentence = "the plan was put to the team again \n";
const sentences = 8;

interface Bench {
  api: Client;
  /** Runs `work` in a browser profile of its own, with nothing cached. */
  inPage<Result>(work: (page: Page) => Promise<Result>): Promise<Result>;
}

const nextItem = itemMaker();

function prose(bytes: number, dress = (section: string) => section) {
  const sections = Array.from({ length: Math.ceil(bytes / 2000) }, () => dress(nextItem().body.trim()));
  return { title: nextItem().title, body: sections.join("\n\n") };
}

const bodyOf = (page: Page) => page.getByRole("textbox", { name: "Body" });

async function openEditor(page: Page, id: number) {
  await page.goto(`/edit/documents/${id}`);
  await bodyOf(page).waitFor();
}

/** Types about ten keys a second. The pauses vary, so that some keys land on the preview's and the draft's updates. */
async function typeIn(page: Page) {
  const random = seeded(1);
  await sleep(1000);
  await page.mouse.click(500, 400);
  for (const key of sentence.repeat(sentences)) {
    await page.keyboard.press(key);
    await sleep(key === " " && random() < 0.4 ? 300 + random() * 400 : 50 + random() * 80);
  }
  await sleep(500);
  const keys = await page.evaluate(() => probes.keys);
  if (keys.length !== sentence.length * sentences) throw new Error("Some keys changed nothing.");
  return keys;
}

async function openAtMiddle(page: Page, id: number) {
  await openEditor(page, id);
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByRole("region", { name: "Preview" }).getByRole("heading").first().waitFor();
  await bodyOf(page).evaluate((body) => {
    const pane = body.closest(".overflow-y-auto") as Element;
    pane.scrollTop = (pane.scrollHeight - pane.clientHeight) / 2;
  });
}

async function keyPresses({ api, inPage }: Bench, bytes: number) {
  const { id } = await api.documents.create(prose(bytes, withMarks));
  return inPage(async (page) => {
    await openAtMiddle(page, id);
    return typeIn(page);
  });
}

/** Someone else types eight keys a second, a few lines above. */
async function liveKeyPresses({ api, inPage }: Bench) {
  const { id } = await api.documents.create(prose(1_000_000));
  await api.documents.setLive(id, await api.documents.live(id), true);
  return inPage(async (page) => {
    await openAtMiddle(page, id);
    await page.getByRole("status").getByText("Live").waitFor();
    const open = () => new WebSocket(`${new URL(page.url()).origin.replace("http", "ws")}/documents/${id}/live`);
    const deaf = { joined() {}, changed() {}, setAside() {}, closed() {}, updated() {} };
    const other = new LiveClient({ editor: "other", open }, deaf);
    const timer = setInterval(() => {
      const head = other.peers()[0]?.cursor?.head;
      if (head) other.type({ body: ChangeSet.of({ from: head - 300, insert: "§ " }, other.text.body.length) });
    }, 125);
    const own = await typeIn(page).finally(() => {
      clearInterval(timer);
      other.close();
    });
    return { own, others: await page.evaluate(() => probes.othersKeys) };
  });
}

/** What the browser and this machine take by themselves. */
const bareKeyPresses = ({ inPage }: Bench) =>
  inPage(async (page) => {
    await page.goto(`data:text/html,<div contenteditable style="height:90vh">${encodeURIComponent(prose(2000).body)}`);
    return typeIn(page);
  });

/** The other side changes 20 paragraphs, and this side's one edit overlaps the first of them. */
async function conflicts({ api, inPage }: Bench) {
  const [first, later]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds / 2; round++) {
    let item = await api.documents.create(prose(100_000));
    await inPage(async (page) => {
      await openEditor(page, item.id);
      for (const durations of [first, later]) {
        await bodyOf(page).press("ControlOrMeta+Home");
        await page.keyboard.press("End");
        await page.keyboard.type(" mine");
        const lines = item.body.split("\n\n");
        const stride = Math.ceil(lines.length / 20);
        const body = lines.map((line, index) => (index % stride ? line : `${line} theirs`)).join("\n\n");
        await api.documents.save(item, { title: item.title, body });
        const save = () => page.keyboard.press("ControlOrMeta+s");
        const usable = await paintedAfter(page, "[role=dialog] button", "Keep theirs", save);
        const refused = await page.evaluate(() => {
          const requests = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
          return requests.findLast(({ responseStatus }) => responseStatus === 412)?.responseStart ?? Number.NaN;
        });
        durations.push(usable - refused);
        await page.getByRole("button", { name: "Keep theirs" }).click();
        await page.getByRole("button", { name: "Save merged version" }).click();
        await page.getByRole("status").getByText("Saved as").waitFor();
        item = await api.documents.get(item.id);
      }
    });
  }
  return { first, later };
}

async function switches({ api, inPage }: Bench) {
  const folder = "Switches";
  const opened = await api.documents.create({ ...nextItem(), title: "First", folder });
  const names = Array.from({ length: rounds }, (_, index) => `Item ${index}.`);
  for (const title of names) await api.documents.create({ title, folder, body: `${title}\n\n${nextItem().body}` });
  return inPage(async (page) => {
    await openEditor(page, opened.id);
    const visitAll = async () => {
      const durations: number[] = [];
      // The tree draws only the rows in view.
      await page.getByRole("tree").hover();
      await page.mouse.wheel(0, -10_000);
      for (const name of names) {
        await sleep(300);
        const shown = await paintedAfter(page, ".cm-content", name, () => page.getByRole("link", { name }).click());
        durations.push(shown - (await page.evaluate(() => probes.lastClick)));
      }
      return durations;
    };
    return { unseen: await visitAll(), seen: await visitAll() };
  });
}

/** From the click on a page's link until all of its text is in the page, and the top is painted. */
async function readings({ api, inPage }: Bench) {
  const [first, later]: [number[], number[]] = [[], []];
  const names = Array.from({ length: 5 }, (_, index) => `Reading ${index}.`);
  for (const title of names) await api.documents.create({ title, body: `${prose(100_000).body}\n\nEnd of ${title}` });
  for (let round = 0; round < names.length; round++) {
    await inPage(async (page) => {
      await page.addInitScript(() => localStorage.setItem("keepboth:view", "read"));
      await page.goto("/");
      for (const name of names) {
        const link = page.getByRole("region", { name: "Recently changed" }).getByRole("link", { name });
        await link.hover();
        await sleep(300);
        const shown = await paintedAfter(page, "article", `End of ${name}`, () => link.click());
        (name === names[0] ? first : later).push(shown - (await page.evaluate(() => probes.lastClick)));
        await page.goBack();
      }
    });
  }
  return { first, later };
}

async function othersSaves({ api, inPage }: Bench) {
  let item = await api.documents.create(prose(100_000));
  return inPage(async (page) => {
    await openEditor(page, item.id);
    const durations: number[] = [];
    for (let round = 0; round < rounds; round++) {
      await sleep(300);
      let sent = 0;
      const shown = await paintedAfter(page, ".cm-content", `News ${round}.`, async () => {
        sent = await page.evaluate(() => performance.now());
        item = await api.documents.save(item, { title: item.title, body: `News ${round}. ${item.body}` });
      });
      durations.push(shown - sent);
    }
    return durations;
  });
}

const listPageScript = ({ inPage }: Bench) =>
  inPage(async (page) => {
    const scripts: Promise<Buffer>[] = [];
    page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
    await page.goto("/");
    await page.getByRole("tree").getByRole("link").first().waitFor();
    await sleep(1000);
    page.removeAllListeners("response");
    return (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
  });

function timed(name: string, durations: number[], target?: number) {
  const { p50, p95 } = percentiles(durations);
  return [name, durations.length.toString(), p50, p95, ...(target ? [`${target} ms`, met(p95, target)] : ["", ""])];
}

const met = (figure: number, target: number) => (figure <= target ? "yes" : "no");

/** Each gives its rows of the table. Arguments name the ones to run, as in `npm run bench:browser -- keys switch`. */
const measures: Record<string, (bench: Bench) => Promise<(string | number)[][]>> = {
  async keys(bench) {
    const [long, short] = [await keyPresses(bench, 1_000_000), await keyPresses(bench, 2000)];
    const ratio = (share: "p50" | "p95") => `${(percentiles(long)[share] / percentiles(short)[share]).toFixed(2)}×`;
    return [
      timed("key press to paint, 1 MB, preview open", long, 16),
      timed("key press to paint, 2 KB, preview open", short),
      ["1 MB against 2 KB", "", ratio("p50"), ratio("p95"), "", ""],
    ];
  },
  async live(bench) {
    const { own, others } = await liveKeyPresses(bench);
    return [
      timed("key press to paint, 1 MB, live beside another typist", own, 16),
      timed("another typist's key, arrival to paint, 1 MB", others, 16),
    ];
  },
  bare: async (bench) => [timed("key press to paint, a bare editable element", await bareKeyPresses(bench))],
  async conflict(bench) {
    const { first, later } = await conflicts(bench);
    return [
      timed("refusal to conflict dialog, 100 KB, first in a page", first, 300),
      timed("refusal to conflict dialog, 100 KB, second", later, 300),
    ];
  },
  async switch(bench) {
    const { unseen, seen } = await switches(bench);
    return [
      timed("switch to an item not yet seen, 2 KB", unseen, 100),
      timed("switch to an item seen before, 2 KB", seen, 100),
    ];
  },
  async read(bench) {
    const { first, later } = await readings(bench);
    return [
      timed("click to a readable page, 100 KB, first in a tab", first, 200),
      timed("click to a readable page, 100 KB, later", later, 200),
    ];
  },
  follow: async (bench) => [timed("another person's save to a clean editor, 100 KB", await othersSaves(bench), 1000)],
  async script(bench) {
    const size = await listPageScript(bench);
    return [["script of the list page, gzipped", "1", `${size.toFixed(0)} KB`, "", "200 KB", met(size, 200)]];
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(measures, name));
if (unknown) throw new Error(`There is no measure "${unknown}". Choose from: ${Object.keys(measures).join(", ")}.`);

async function measure(bench: Bench) {
  const rows = [];
  for (const [name, take] of Object.entries(measures)) {
    if (named.length === 0 || named.includes(name)) rows.push(...(await take(bench)));
  }
  printTable(["In the browser (ms)", "samples", "p50", "p95", "target", "met"], rows);
}

const browser = await chromium.launch({ executablePath: await findBrowser() });
console.log(`Chromium ${browser.version()}, headless`);
await withWorkspace((location) =>
  withServer(location, (baseURL) =>
    measure({
      api: createClient({ url: baseURL }),
      async inPage(work) {
        const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 900 } });
        await addProbes(page);
        return work(page).finally(() => page.close());
      },
    }),
  ),
).finally(() => browser.close());
