import { open, readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Bytes } from "./bytes";
import type { FileIdentity } from "./file-identity";
import type { Source } from "./sources";
import { Unreadable } from "./unreadable";

/** Such as "permission denied", without the code, call and path that Node puts around it. */
export const causeOf = (error: NodeJS.ErrnoException) =>
  getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;

function unreadable(error: NodeJS.ErrnoException): never {
  throw new Unreadable(`It could not be read: ${causeOf(error)}.`);
}

export async function bytesOnDisk(path: string): Promise<Bytes & FileIdentity> {
  async function read(start: number, end: number) {
    await using file = await open(path).catch(unreadable);
    const bytes = new Uint8Array(end - start);
    for (let at = 0; at < bytes.length; ) {
      const { bytesRead } = await file.read(bytes, at, bytes.length - at, start + at).catch(unreadable);
      if (bytesRead === 0) throw new Unreadable("It changed while it was being read.");
      at += bytesRead;
    }
    return bytes;
  }
  const [{ size, mtimeMs }, real] = await Promise.all([stat(path), realpath(path)]).catch(unreadable);
  return { size, read, modified: mtimeMs, location: real.replaceAll(sep, "/").replace(/^\/?/, "/") };
}

const fileAt = (path: string, name: string): Source => ({ name, kind: "file", open: () => bytesOnDisk(path) });

/**
 * Files and folders by path. A link inside a folder is never followed: what it points to is either imported under its
 * own name, or lies outside what the person chose to show their team.
 */
export async function sourcesOnDisk(paths: string[]): Promise<Source[]> {
  const listed = new Set<string>();

  const folderAt = (path: string, name: string, ownName = name): Source => ({
    name,
    ownName,
    kind: "folder",
    async list() {
      const real = await realpath(path).catch(unreadable);
      if (listed.has(real)) return undefined;
      listed.add(real);
      return (await readdir(path, { withFileTypes: true }).catch(unreadable)).map((entry): Source => {
        if (entry.isDirectory()) return folderAt(join(path, entry.name), entry.name);
        if (entry.isFile()) return fileAt(join(path, entry.name), entry.name);
        const reason = entry.isSymbolicLink() ? "A link. Import what it points to by itself." : "Not a regular file.";
        return { name: entry.name, kind: "unusable", reason };
      });
    },
  });

  async function chosen(path: string): Promise<Source> {
    const name = path.replaceAll(sep, "/").replace(/(?<=.)\/+$/, "");
    const found = await stat(path).catch((error) => {
      throw new Unreadable(`Could not open ${path}: ${causeOf(error)}.`);
    });
    if (found.isDirectory()) return folderAt(path, name, basename(resolve(path)));
    return found.isFile() ? fileAt(path, name) : { name, kind: "unusable", reason: "Not a regular file." };
  }
  return Promise.all([...new Set(paths)].map(chosen));
}
