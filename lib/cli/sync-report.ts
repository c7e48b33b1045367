import { join } from "node:path";
import type { PassResult } from "@/lib/sync/pass";
import type { Done, Problem } from "@/lib/sync/types";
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

  result = ({ problems, leftOut, links, synced }: PassResult) => {
    const before = this.said;
    this.said = new Set();
    const sayOnce = (lines: string[], stream?: NodeJS.WriteStream, key = lines.join("\n")) => {
      if (!before.has(key)) print(lines, stream);
      this.said.add(key);
    };
    if (this.newFiles > mostNew) print([`… and ${counted(this.newFiles - mostNew)} more new files`]);
    if (links.length > 0) sayOnce([`Left out, as links or special files: ${someOf(links)}`]);
    if (leftOut.length > 0) sayOnce([`Left out, as private: ${someOf(leftOut)}. Add --private to sync such files.`]);
    for (const problem of problems) sayOnce(this.linesOf(problem), process.stderr);
    this.needsPerson = problems.length > 0;

    const waiting = `${files(problems.length)} ${problems.length === 1 ? "needs" : "need"} you.`;
    const tally = [...this.counts].map(([verb, count]) => `${counted(count)} ${verb}`).join(", ");
    const { dryRun, watch } = this.options;
    if (dryRun)
      print([`Dry run: ${tally || "nothing to do"}. Nothing was changed.${this.needsPerson ? ` ${waiting}` : ""}`]);
    else {
      const standing = this.needsPerson ? waiting : `In step: ${files(synced)}.`;
      if (watch) sayOnce([`${standing} Watching for changes.`], undefined, `watching ${problems.length}`);
      else print([tally ? `${tally}. ${standing}` : standing]);
    }
    this.counts.clear();
    this.newFiles = 0;
  };

  private linesOf({ path, reason, overlaps = [], copy, choices = [] }: Problem): string[] {
    const { url } = this.options;
    const command = `keepboth sync ${quoted(this.folder)}${url ? ` --url ${quoted(url)}` : ""}`;
    const purposes = { mine: "To keep yours, edited or not:", theirs: "To take Keepboth's:" };
    return [
      `${"needs you".padEnd(14)}${path}`,
      `    ${reason}`,
      ...overlaps.slice(0, mostOverlaps).flatMap(overlapLines),
      ...(overlaps.length > mostOverlaps ? [`    … and ${counted(overlaps.length - mostOverlaps)} more places`] : []),
      ...(copy ? [`    ${"Keepboth's version:".padEnd(30)}${join(this.folder, copy)}`] : []),
      ...choices.map(
        (keep) => `    ${purposes[keep].padEnd(30)}${command} --keep-${keep} ${quoted(join(this.folder, path))}`,
      ),
    ];
  }
}
