import fs from "node:fs";
import { join } from "node:path";
import type { RecordStore } from "@/db/sqlite/record-store";
import { joinPath } from "@/lib/paths";
import { causeOf } from "@/lib/transfer/disk";
import { Unreadable } from "@/lib/transfer/unreadable";
import type { Records } from "../state";
import type { LocalFile, Problem } from "../types";
import { IgnoreRules } from "./ignore-rules";
import { hasCode, isSystemError, readFile, statOf } from "./read";

export interface Scan {
  files: Map<string, LocalFile>;
  /** Links, special files, and what could not be read. */
  unusable: Set<string>;
  problems: Problem[];
  rules: IgnoreRules;
}

/** A second edit within one tick of a disk's clock can leave the stamp as it was. FAT's tick is the longest. */
const tickMilliseconds = 2000;

/** Lists the folder, and reads only the files whose stamp has changed. */
export class Scanner {
  private readonly hashes: Map<string, Records["hash"]>;

  constructor(
    private readonly root: string,
    private readonly records: RecordStore<Records>,
  ) {
    this.hashes = records.all("hash");
  }

  scan(): Scan {
    const scan: Scan = { files: new Map(), unusable: new Set(), problems: [], rules: new IgnoreRules(this.root) };
    this.records.together(() => {
      if (fs.existsSync(this.root)) this.list("", scan);
      for (const path of this.hashes.keys()) if (!scan.files.has(path)) this.remember(path, undefined);
    });
    return scan;
  }

  private list(folder: string, scan: Scan) {
    for (const entry of fs.readdirSync(join(this.root, folder), { withFileTypes: true })) {
      const path = joinPath(folder, entry.name);
      try {
        if (scan.rules.leavesOutEntry(path, entry.isDirectory())) continue;
        if (entry.name.includes("\ufffd") && !statOf(join(this.root, path))) {
          throw new Unreadable("Its name is not UTF-8. Rename it.");
        }
        if (entry.isDirectory()) this.list(path, scan);
        else if (entry.isFile()) this.add(path, scan);
        else scan.unusable.add(path);
      } catch (error) {
        if (hasCode(error, "ENOENT", "ENOTDIR")) continue;
        if (!(error instanceof Unreadable || isSystemError(error))) throw error;
        scan.unusable.add(path);
        const reason = error instanceof Unreadable ? error.message : `It could not be read: ${causeOf(error)}.`;
        scan.problems.push({ path, reason });
      }
    }
  }

  private add(path: string, { files }: Scan) {
    const [file, now] = [`${this.root}/${path}`, Date.now()];
    const { size, ino, mtimeMs, ctimeMs } = fs.lstatSync(file);
    const stamp = `${size} ${ino} ${mtimeMs} ${ctimeMs}`;
    const known = this.hashes.get(path);
    const hash = known?.stamp === stamp ? known.hash : readFile(file)?.hash;
    if (!hash) return;
    files.set(path, { path, hash });
    if (known?.stamp !== stamp && ctimeMs < now - tickMilliseconds) this.remember(path, { stamp, hash });
  }

  private remember(path: string, known: Records["hash"] | undefined) {
    this.records.set("hash", path, known);
    if (known) this.hashes.set(path, known);
    else this.hashes.delete(path);
  }
}
