// npm run bench:merge -- [PATH]    PATH is a corpus of real merges: its .jsonl or .jsonl.gz file, or its folder.
// npm run bench:merge -- --generated COUNT [--seed FIRST] [--pages FOLDER]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { diffWords, mergeText } from "@/lib/merge";
import { gitMergeFile, readCorpus, reportCorpus } from "./merge-corpus";
import { reportGenerated } from "./merge-generated";
import { inputs } from "./merge-inputs";

/** The least of five runs, in milliseconds. Other work on the machine only ever adds to a run. */
function timed(run: () => unknown): { wall: number; cpu: number } {
  const runs = Array.from({ length: 5 }, () => {
    const [started, used] = [performance.now(), process.cpuUsage()];
    run();
    const { user, system } = process.cpuUsage(used);
    return { wall: performance.now() - started, cpu: (user + system) / 1000 };
  });
  return { wall: Math.min(...runs.map(({ wall }) => wall)), cpu: Math.min(...runs.map(({ cpu }) => cpu)) };
}

function reportTimes(): void {
  console.log(
    "| Input | Conflicts | Merge, CPU ms | Merge, ms | git merge-file, ms | Ratio | Word diff, CPU ms |\n|---|---|---|---|---|---|---|",
  );
  for (const [name, make] of Object.entries(inputs)) {
    const sides = make();
    const conflicts = mergeText(sides).chunks.filter((chunk) => chunk.kind === "conflict").length;
    const merge = timed(() => mergeText(sides));
    const git = timed(() => gitMergeFile(sides));
    const diff = timed(() => diffWords(sides.base, sides.mine));
    const times = [merge.cpu, merge.wall, git.wall].map(Math.round);
    const cells = [name, conflicts, ...times, (merge.wall / git.wall).toFixed(1), Math.round(diff.cpu)];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { generated: { type: "string" }, seed: { type: "string", default: "0" }, pages: { type: "string" } },
});
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);
try {
  if (values.generated)
    reportGenerated(Number(values.generated), Number(values.seed), values.pages && fromCaller(values.pages));
  else {
    if (positionals[0]) reportCorpus(readCorpus(fromCaller(positionals[0])));
    reportTimes();
  }
} catch (error) {
  console.error(`Could not measure the merge: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
