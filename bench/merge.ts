// npm run bench:merge -- [PATH]    PATH is a corpus of real merges: its .jsonl or .jsonl.gz file, or its folder.
import { resolve } from "node:path";
import { diffWords, mergeText } from "@/lib/merge";
import { gitMergeFile, readCorpus, reportCorpus } from "./merge-corpus";
import { inputs } from "./merge-inputs";

/** The median of three runs, in milliseconds. */
function timed(run: () => unknown): number {
  const durations = Array.from({ length: 3 }, () => {
    const started = performance.now();
    run();
    return performance.now() - started;
  });
  return durations.sort((a, b) => a - b)[1] ?? 0;
}

function reportTimes(): void {
  console.log(
    "| Input | Conflicts | Merge, ms | git merge-file, ms | Ratio | Word diff, ms |\n|---|---|---|---|---|---|",
  );
  for (const [name, make] of Object.entries(inputs)) {
    const sides = make();
    const conflicts = mergeText(sides).chunks.filter((chunk) => chunk.kind === "conflict").length;
    const merge = timed(() => mergeText(sides));
    const git = timed(() => gitMergeFile(sides));
    const diff = timed(() => diffWords(sides.base, sides.mine));
    const cells = [name, conflicts, merge.toFixed(), git.toFixed(), (merge / git).toFixed(1), diff.toFixed()];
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
