import fs from "node:fs";
import { join } from "node:path";
import { ancestorsOf, pathKey, pathProblem } from "@/lib/paths";
import { pathOnDisk } from "@/lib/transfer/names";
import { Unreadable } from "@/lib/transfer/unreadable";
import { hasCode, statOf } from "./read";

const longestNameBytes = 255;

export const behindLink = "A link or something unreadable is at its place here. Remove that, or add it to .gitignore.";

/** Why this machine cannot have a file at the path, if it cannot. */
export function whyUnholdable(path: string, platform = process.platform): string | undefined {
  const isTooLong = path.split("/").some((name) => Buffer.byteLength(name) > longestNameBytes);
  if (isTooLong) return "Its name is too long for a disk. Rename it in Keepboth.";
  const isForbidden = pathProblem(path) || (platform === "win32" && pathOnDisk(path) !== path);
  return isForbidden ? "This disk cannot hold its name. Rename it in Keepboth." : undefined;
}

/**
 * The file's place under `root`, which is a real path. Each of its folders must be what its name says: not a link, and
 * not another name for a folder, as `GIT~1` is for `.git` on Windows.
 */
export function confined(root: string, path: string, { makeFolders = false } = {}): string {
  const problem = pathProblem(path);
  if (problem) throw new Unreadable(problem);
  for (const folder of ancestorsOf(path).map((name) => join(root, name))) {
    const stats = statOf(folder);
    if (!stats && !makeFolders) break;
    if (!stats) fs.mkdirSync(folder);
    else if (stats.isSymbolicLink() || pathKey(fs.realpathSync.native(folder)) !== pathKey(folder)) {
      throw new Unreadable(behindLink);
    }
  }
  return join(root, path);
}

/** A folder exists in the workspace only while it holds something, so one that sync has emptied goes too. */
export function removeEmptyFolders(root: string, path: string) {
  try {
    for (const folder of ancestorsOf(path).reverse()) fs.rmdirSync(join(root, folder));
  } catch (error) {
    if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT", "ENOTDIR", "EBUSY", "EACCES", "EPERM")) throw error;
  }
}
