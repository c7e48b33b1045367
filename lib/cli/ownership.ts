import { existsSync, lchownSync, lstatSync, statSync } from "node:fs";
import { join } from "node:path";

/** What a command makes under sudo belongs to root, and the server's own user could not open it. */
export function leaveToFolderOwner(dataDir: string) {
  if (process.getuid?.() !== 0 || !existsSync(dataDir)) return;
  const { uid, gid } = statSync(dataDir);
  if (uid === 0) return;
  for (const name of ["keepboth.db", "keepboth.lock", "keepboth.new", "backups"]) {
    const path = join(dataDir, name);
    if (lstatSync(path, { throwIfNoEntry: false })?.uid === 0) lchownSync(path, uid, gid);
  }
}
