// npm run bench:merge -- [PATH]    PATH is a corpus of real merges: its .jsonl or .jsonl.gz file, or its folder.
import { resolve } from "node:path";
import { diffWords, mergeText } from "@/lib/merge";
import { gitMergeFile, readCorpus, reportCorpus } from "./merge-corpus";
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

const [path] = process.argv.slice(2);
if (path) {
  try {
    reportCorpus(readCorpus(resolve(process.env.INIT_CWD ?? ".", path)));
  } catch (error) {
    console.error(`Could not score ${path}: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
reportTimes();
