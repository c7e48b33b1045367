import { ancestorsOf, joinPath, numberedPath, pathKey } from "@/lib/paths";

/** Gives out paths that stay apart however case and accents are folded, and none that is also a folder's. */
export class TakenPaths {
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();
  /** So that many namesakes do not each count up from 2. */
  private readonly lastNumbers = new Map<string, number>();

  reserveFoldersOf(path: string) {
    for (const folder of ancestorsOf(pathKey(path))) this.folders.add(folder);
  }

  isFree(path: string): boolean {
    const key = pathKey(path);
    return !this.files.has(key) && !this.folders.has(key);
  }

  /** Takes the path, or the first free one with a number. */
  take(wanted: string): string {
    const parts = wanted.split("/");
    let folder = "";
    for (const part of parts.slice(0, -1)) {
      const plain = joinPath(folder, part);
      folder = plain;
      for (let number = 2; this.files.has(pathKey(folder)); number++) folder = numberedPath(plain, number);
    }
    const plain = joinPath(folder, parts.at(-1) ?? "");
    let path = plain;
    while (!this.isFree(path)) {
      const number = (this.lastNumbers.get(pathKey(plain)) ?? 1) + 1;
      this.lastNumbers.set(pathKey(plain), number);
      path = numberedPath(plain, number);
    }
    this.files.add(pathKey(path));
    this.reserveFoldersOf(path);
    return path;
  }
}
