import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pageDocuments } from "@/lib/merge/testing/generator/documents";
import { trial, type Verdict } from "@/lib/merge/testing/generator/trial";

function readPages(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  const pages = names.sort().flatMap((name) => pageDocuments(readFileSync(join(folder, name), "utf8")));
  if (!pages.length) throw new Error(`${folder} holds no Markdown pages.`);
  return pages;
}

/** Merges `count` generated pairs of edits: to the pages in `folder`, or else to made-up documents. */
export function reportGenerated(count: number, firstSeed: number, folder?: string): void {
  if (!(count > 0) || !Number.isInteger(count + firstSeed))
    throw new Error("The count and the seed must be whole numbers.");
  const pages = folder ? readPages(folder) : [];
  const tally: Record<Verdict, number> = { right: 0, shorter: 0, wrong: 0, asked: 0, undecidable: 0, needless: 0 };
  let independent = 0;
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const result = trial(seed, pages);
    tally[result.verdict]++;
    independent += Number(result.independent);
    if (result.verdict === "wrong") console.log(`Wrong, seed ${seed}: ${JSON.stringify(result.sides)}`);
  }
  const share = (count: number) => `${((100 * count) / independent).toFixed(1)}%`;
  console.table([tally]);
  console.log(
    `Of ${independent} independent pairs, ${share(tally.needless)} were asked about needlessly, and ${share(tally.undecidable)} could not be decided.`,
  );
  if (tally.wrong) process.exitCode = 1;
}
