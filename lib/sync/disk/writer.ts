import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { numberedPath } from "@/lib/paths";
import { Unreadable } from "@/lib/transfer/unreadable";
import type { State, Synced } from "../state";
import { Overtaken } from "../types";
import { behindLink, confined, removeEmptyFolders } from "./confine";
import { hasCode, readFile, statOf } from "./read";

/** Creates, replaces, moves or removes one file. */
interface Change {
  /** The file that leaves its place, and the hash that it must have. One that only moves needs none. */
  from?: { path: string; hash?: string };
  to?: string;
  /** Saved once the change is made, even if the process dies in between. */
  synced?: Synced;
}

/** `links` is how many hard links a file that only moves had before. */
type Note = Change & { links?: number };

/** How long a program that had a file open when it was replaced may go on writing to the old one, and be noticed. */
const lateWriteMilliseconds = 60_000;

/** Like a rename, but it never replaces a file. */
function placeAt(source: string, target: string): boolean {
  try {
    fs.linkSync(source, target);
  } catch (error) {
    if (hasCode(error, "EEXIST") || statOf(target)) return false;
    if (!hasCode(error, "EPERM", "ENOTSUP", "ENOSYS", "EISDIR")) throw error;
    // FAT and some network disks have no hard links.
    fs.renameSync(source, target);
  }
  return true;
}

/**
 * Changes files without losing a save that lands meanwhile. The old file is taken out of its place first and checked
 * afterwards, and the new one goes only into an empty place. Each change has up to three files in `work`: its note,
 * `.old` and `.new`. The note ends in `.open` until the change is made or undone, and then in `.made`.
 */
export class DiskWriter {
  constructor(
    private readonly root: string,
    private readonly work: string,
    private readonly state: State,
  ) {}

  /** Throws Overtaken, and leaves all as it was, if either place is not as expected. */
  async change(change: Change, bytes?: Uint8Array) {
    const stem = join(this.work, randomUUID());
    if (bytes) await fs.promises.writeFile(`${stem}.new`, bytes, { flush: true });
    const links = bytes || !change.from ? 1 : statOf(join(this.root, change.from.path))?.nlink;
    fs.writeFileSync(`${stem}.open`, JSON.stringify({ ...change, links }));
    try {
      this.make(stem, change, bytes !== undefined);
    } catch (error) {
      this.undo(stem, change);
      throw error;
    }
    this.finish(stem, change);
  }

  /** Finishes or undoes what a killed run left. Returns the copies that it made of saves which came too late. */
  recover(): string[] {
    const rescued: string[] = [];
    for (const name of fs.readdirSync(this.work).filter((one) => /\.(open|made)$/.test(one))) {
      const [note, stem] = [join(this.work, name), join(this.work, name.replace(/\.\w+$/, ""))];
      const change = this.readNote(note);
      if (name.endsWith(".open") && this.isMade(stem, change)) this.finish(stem, change);
      else if (name.endsWith(".open")) rescued.push(...this.undo(stem, change));
      else if (Date.now() - fs.statSync(note).mtimeMs > lateWriteMilliseconds || this.isChanged(stem, change)) {
        if (this.isChanged(stem, change)) rescued.push(...this.putBack(stem, change));
        this.discard(stem);
      }
    }
    for (const name of fs.readdirSync(this.work)) if (name.endsWith(".new")) fs.rmSync(join(this.work, name));
    return rescued;
  }

  private make(stem: string, { from, to }: Change, hasBytes: boolean) {
    if (from) {
      const file = confined(this.root, from.path);
      const stats = statOf(file);
      if (!stats?.isFile()) throw new Overtaken();
      if (hasBytes) fs.chmodSync(`${stem}.new`, stats.mode);
      fs.renameSync(file, `${stem}.old`);
      if (this.isChanged(stem, { from })) throw new Overtaken();
      if (to !== from.path) removeEmptyFolders(this.root, from.path);
    }
    if (to === undefined) return;
    const target = confined(this.root, to, { makeFolders: true });
    const occupant = statOf(target);
    if (occupant?.isSymbolicLink()) throw new Unreadable(behindLink);
    if (occupant?.isDirectory()) fs.rmdirSync(target);
    if (!placeAt(`${stem}.${hasBytes ? "new" : "old"}`, target)) throw new Overtaken();
  }

  private finish(stem: string, { from, synced }: Change) {
    if (synced) this.state.save(synced);
    fs.renameSync(`${stem}.open`, `${stem}.made`);
    if (from?.hash) fs.rmSync(`${stem}.new`, { force: true });
    else this.discard(stem);
  }

  private undo(stem: string, change: Change): string[] {
    const rescued = this.putBack(stem, change);
    this.discard(stem);
    return rescued;
  }

  /** If its place is taken, a file that holds something unsynced comes back beside it. */
  private putBack(stem: string, change: Change): string[] {
    const { from } = change;
    if (!from || !statOf(`${stem}.old`)) return [];
    const placed = (path: string) => placeAt(`${stem}.old`, confined(this.root, path, { makeFolders: true }));
    if (placed(from.path) || statOf(`${stem}.old`)?.ino === statOf(join(this.root, from.path))?.ino) return [];
    if (from.hash !== undefined && !this.isChanged(stem, change)) return [];
    let number = 2;
    while (!placed(numberedPath(from.path, number))) number++;
    return [numberedPath(from.path, number)];
  }

  private isChanged = (stem: string, { from }: Change) =>
    from?.hash !== undefined && (readFile(`${stem}.old`)?.hash ?? from.hash) !== from.hash;

  /** The placed file is a second link to the one in `work`, wherever it has been moved since. */
  private isMade(stem: string, { to, synced, links = 1 }: Note) {
    if (to === undefined) return false;
    const source = statOf(`${stem}.new`) ?? statOf(`${stem}.old`);
    const isSaved = synced && JSON.stringify(this.state.pairs.get(synced.pair.ref)) === JSON.stringify(synced.pair);
    return isSaved || (source?.nlink ?? 0) > links;
  }

  private readNote(note: string): Note {
    try {
      return JSON.parse(fs.readFileSync(note, "utf8"));
    } catch (error) {
      // It was cut short, so its change had not begun.
      if (error instanceof SyntaxError) return {};
      throw error;
    }
  }

  private discard(stem: string) {
    for (const ending of ["old", "open", "made", "new"]) fs.rmSync(`${stem}.${ending}`, { force: true });
  }
}
