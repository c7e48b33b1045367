import { chromium } from "@playwright/test";
import { percentiles, printTable } from "./served";

/** The time between frames while the list scrolls by three rows a frame. */
async function scrollAndTime(list: HTMLElement): Promise<number[]> {
  const scroller = list.parentElement?.parentElement as HTMLElement;
  const gaps: number[] = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 300; ) {
    scroller.scrollTop += 96;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

async function loadAllButTheEnd(list: HTMLElement) {
  const scroller = list.parentElement?.parentElement as HTMLElement;
  for (let grewAt = performance.now(), height = 0; performance.now() - grewAt < 3000; ) {
    if (list.offsetHeight > height) [grewAt, height] = [performance.now(), list.offsetHeight];
    scroller.scrollTop = height;
    await new Promise(requestAnimationFrame);
  }
  scroller.scrollTop -= 300 * 96;
}

/** Scrolls one folder that holds every item from its top, loading pages as it goes, and again once all are loaded. */
export async function measureSidebar(url: string) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const list = page.getByRole("tree");
    await list.getByRole("link").first().waitFor();
    const measure = async (name: string) => {
      const { p50, p95 } = percentiles(await list.evaluate(scrollAndTime));
      const loaded = await list.evaluate((list: HTMLElement) => list.offsetHeight / 32);
      return [name, `${loaded}`, `${await list.getByRole("link").count()}`, p50, p95];
    };
    const rows = [await measure("from the top")];
    await list.evaluate(loadAllButTheEnd);
    rows.push(await measure("at the end"));
    printTable(["Sidebar", "Items loaded", "Rows drawn", "Frame p50, ms", "Frame p95, ms"], rows);
  } finally {
    await browser.close();
  }
}
