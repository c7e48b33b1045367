import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { mergedText, mergeText, type Sides } from "@/lib/merge";

const corpusCase = z.object({
  id: z.string(),
  base: z.string(),
  ours: z.string(),
  theirs: z.string(),
  resolved: z.string(),
  git: z.enum(["clean", "conflict"]),
});
type CorpusCase = z.infer<typeof corpusCase>;

/** Gives the merged text, or nothing for a conflict. */
export type Merger = (sides: Sides) => string | undefined;

const keepboth: Merger = (sides) => {
  const merge = mergeText(sides);
  return merge.clean ? mergedText(merge) : undefined;
};

export const gitMergeFile: Merger = (sides) => {
  const folder = mkdtempSync(join(tmpdir(), "keepboth-merge-"));
  try {
    const names = ["mine", "base", "theirs"] as const;
    for (const name of names) writeFileSync(join(folder, name), sides[name]);
    const git = spawnSync("git", ["merge-file", "--quiet", ...names], { cwd: folder, encoding: "utf8" });
    // The exit status counts the conflicts, up to 127.
    if (git.status === null || git.status > 127) throw new Error(`git merge-file failed: ${git.error ?? git.stderr}`);
    return git.status === 0 ? readFileSync(join(folder, "mine"), "utf8") : undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
};

export function readCorpus(path: string): CorpusCase[] {
  const file = statSync(path).isDirectory() ? join(path, "cases.jsonl.gz") : path;
  const bytes = readFileSync(file);
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  return lines.filter((line) => line.trim()).map((line) => corpusCase.parse(JSON.parse(line)));
}

function score(cases: CorpusCase[], merge: Merger) {
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  const ids = { match: [] as string[], different: [] as string[], refused: [] as string[] };
  for (const { id, base, ours, theirs, resolved } of cases) {
    const text = merge({ base, mine: ours, theirs });
    ids[text === undefined ? "refused" : squeezed(text) === squeezed(resolved) ? "match" : "different"].push(id);
  }
  return ids;
}

export function reportCorpus(cases: CorpusCase[]): void {
  const sets = (["conflict", "clean"] as const).map((git) => ({
    git,
    cases: cases.filter((each) => each.git === git),
  }));
  const headings = sets.map((set) => `${set.cases.length} git-${set.git}: match / different / refused`);
  console.log(`| Method | ${headings.join(" | ")} |\n|---|---|---|`);
  const printRow = (name: string, merge: Merger) => {
    const scores = sets.map((set) => score(set.cases, merge));
    const cells = scores.map(({ match, different, refused }) => [match, different, refused].map((ids) => ids.length));
    console.log(`| ${name} | ${cells.map((counts) => counts.join(" / ")).join(" | ")} |`);
    return scores;
  };
  printRow("git merge-file", gitMergeFile);
  const [conflicts, cleans] = printRow("Keepboth", keepboth);
  console.log(`\nDifferent, of git's conflicts: ${conflicts?.different.join(" ") || "none"}`);
  console.log(`Different, of git's clean merges: ${cleans?.different.join(" ") || "none"}`);
  console.log(`Refused, of git's clean merges: ${cleans?.refused.join(" ") || "none"}\n`);
}
