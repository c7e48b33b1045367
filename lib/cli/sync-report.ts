import { join } from "node:path";
import type { PassResult } from "@/lib/sync/pass";
import { lullSeconds } from "@/lib/sync/suggesting/lull";
import type { Done, Problem, Side } from "@/lib/sync/types";
import { overlapLines, printable } from "./import-report";
import { counted, showProgress } from "./terminal";

/** A first run names this many new files, and counts the rest. Nothing else is left unnamed. */
const mostNew = 20;
const mostOverlaps = 5;
const mostNamed = 3;

/** For a line that is to be pasted into a shell. */
function quoted(word: string): string {
  if (/^[\p{L}\p{N}_./:@+-]+$/u.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

const files = (count: number) => `${counted(count)} ${count === 1 ? "file" : "files"}`;

function someOf(paths: string[]): string {
  const more = paths.length > mostNamed ? ` and ${counted(paths.length - mostNamed)} more` : "";
  return paths.slice(0, mostNamed).join(", ") + more;
}

const purposes = { mine: "To keep yours, edited or not:", theirs: "To take Keepboth's:" };

/** Files that have the same fault, and no steps of their own, are told of together. */
function grouped(problems: Problem[]): Problem[][] {
  const groups = new Map<unknown, Problem[]>();
  for (const problem of problems) {
    const key = problem.choices ? problem : problem.reason;
    if (!groups.get(key)?.push(problem)) groups.set(key, [problem]);
  }
  return [...groups.values()];
}

function print(lines: string[], stream: NodeJS.WriteStream = process.stdout) {
  showProgress("");
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Tells what moved as it moves, and then what needs the person. While watching, it says nothing twice. */
export class SyncReport {
  needsPerson = false;
  private readonly counts = new Map<Done["verb"], number>();
  private newFiles = 0;
  private said = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly options: { url?: string; watch?: boolean; dryRun?: boolean },
  ) {}

  done = ({ verb, from, path, note }: Done) => {
    this.counts.set(verb, (this.counts.get(verb) ?? 0) + 1);
    const isListed = note !== "new" || this.options.dryRun || ++this.newFiles <= mostNew;
    if (isListed) print([`${verb.padEnd(14)}${from ? `${from} → ` : ""}${path}${note ? `  (${note})` : ""}`]);
    else showProgress(`… and ${counted(this.newFiles - mostNew)} more new files`);
  };

  pause = (reason: string) => {
    this.needsPerson = true;
    if (!this.said.has(reason)) print([reason], process.stderr);
    this.said = new Set([reason]);
  };

  result = ({ problems, leftOut, links, synced, undecided }: PassResult) => {
    const before = this.said;
    this.said = new Set();
    const sayOnce = (lines: string[], stream?: NodeJS.WriteStream, key = lines.join("\n")) => {
      if (!before.has(key)) print(lines, stream);
      this.said.add(key);
    };
    if (this.newFiles > mostNew) print([`… and ${counted(this.newFiles - mostNew)} more new files`]);
    if (links.length > 0) sayOnce([`Left out, as links or special files: ${someOf(links)}`]);
    if (leftOut.length > 0) sayOnce([`Left out, as private: ${someOf(leftOut)}. Add --private to sync such files.`]);
    for (const group of grouped(problems)) sayOnce(this.linesOf(group), process.stderr);
    if (problems.filter(({ choices }) => choices).length > mostNamed) {
      sayOnce([`To settle many at once, name a folder: ${this.commandFor("mine", "")}`], process.stderr);
    }
    this.needsPerson = problems.length > 0;

    const waiting = `${files(problems.length)} ${problems.length === 1 ? "needs" : "need"} you.`;
    const tally = [...this.counts].map(([verb, count]) => `${counted(count)} ${verb}`).join(", ");
    const { dryRun, watch } = this.options;
    if (dryRun)
      print([`Dry run: ${tally || "nothing to do"}. Nothing was changed.${this.needsPerson ? ` ${waiting}` : ""}`]);
    else {
      const review = undecided > 0 ? ` ${files(undecided)} ${undecided === 1 ? "awaits" : "await"} review.` : "";
      const standing = (this.needsPerson ? waiting : `In step: ${files(synced - undecided)}.`) + review;
      const lull = review && ` Edits are suggested ${lullSeconds} seconds after their last save.`;
      if (watch)
        sayOnce([`${standing}${lull} Watching for changes.`], undefined, `watching ${problems.length} ${undecided}`);
      else print([tally ? `${tally}. ${standing}` : standing]);
    }
    this.counts.clear();
    this.newFiles = 0;
  };

  private commandFor(keep: Side, path: string): string {
    const url = this.options.url ? ` --url ${quoted(this.options.url)}` : "";
    return `keepboth sync ${quoted(this.folder)}${url} --keep-${keep} ${quoted(join(this.folder, path))}`;
  }

  private linesOf(group: Problem[]): string[] {
    const { path, reason, overlaps = [], copy, choices = [] } = group[0] as Problem;
    const labelled = (label: string, text: string) => `    ${label.padEnd(30)}${text}`;
    return [
      ...group.map((problem) => `${"needs you".padEnd(14)}${problem.path}`),
      `    ${reason}`,
      ...overlaps.slice(0, mostOverlaps).flatMap(overlapLines),
      ...(overlaps.length > mostOverlaps ? [`    … and ${counted(overlaps.length - mostOverlaps)} more places`] : []),
      ...(copy ? [labelled("Keepboth's version:", join(this.folder, copy))] : []),
      ...choices.map((keep) => labelled(purposes[keep], this.commandFor(keep, path))),
    ];
  }
}
