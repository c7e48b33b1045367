// npm run bench:anchors -- [seeds] [folder]    Where passages end up after generated edits, and how long that takes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { followRanges } from "@/lib/anchors";
import { hardTexts } from "@/lib/anchors/testing/hard-texts";
import { mixes, trial } from "@/lib/anchors/testing/trial";
import { reportReads } from "./anchors-reads";

const [seeds = "500", folder] = process.argv.slice(2);

function readPages(root: string) {
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  const pages = names.sort().map((name) => readFileSync(join(root, name), "utf8").replaceAll("\r\n", "\n"));
  if (pages.length === 0) throw new Error(`${root} holds no Markdown pages.`);
  return pages.filter((page) => page.length > 200);
}

function reportRates(pages: string[]) {
  const rows = Object.entries(mixes).map(([name, mix]) => {
    const counts = { right: 0, gone: 0, lost: 0, twin: 0, wrong: 0 };
    for (let seed = 1; seed <= Number(seeds); seed++) {
      for (const { verdict } of trial(seed, mix, pages)) {
        counts[verdict]++;
        if (verdict === "wrong") console.log(`Wrong: ${name}, seed ${seed}`);
      }
    }
    return [name, counts];
  });
  console.table(Object.fromEntries(rows));
}

function reportTimes() {
  const rows = Object.entries(hardTexts).map(([name, make]) => {
    const [small, large] = [1, 5].map((mebibytes) => {
      const { before, after, ranges } = make(mebibytes * 2 ** 20, mebibytes * 2000);
      const start = performance.now();
      followRanges(before, after, ranges);
      return Math.round(performance.now() - start);
    }) as [number, number];
    return [name, { "1 MiB, ms": small, "5 MiB, ms": large, ratio: Number((large / small).toFixed(1)) }];
  });
  console.table(Object.fromEntries(rows));
}

reportRates(folder ? readPages(folder) : []);
if (!folder) {
  reportTimes();
  await reportReads();
}
