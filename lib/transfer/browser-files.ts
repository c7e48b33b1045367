import type { Source } from "./sources";
import { Unreadable } from "./unreadable";

/** A file, or the entry of a folder. */
export type Dropped = File | FileSystemEntry;

function unreadable(): never {
  throw new Unreadable("The browser could not read it. It may have been moved or changed since it was chosen.");
}

const fileSource = (name: string, find: () => Promise<File>): Source => ({
  name,
  kind: "file",
  async open() {
    const file = await find().catch(unreadable);
    const read = async (start: number, end: number) =>
      new Uint8Array(await file.slice(start, end).arrayBuffer().catch(unreadable));
    return { size: file.size, read, modified: file.lastModified };
  },
});

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<Source[]> {
  const reader = folder.createReader();
  const children: Source[] = [];
  // A call gives only some of them: 100 in Chrome.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader)).catch(unreadable);
    if (entries.length === 0) return children;
    for (const entry of entries) children.push(entrySource(entry));
  }
}

function entrySource(entry: FileSystemEntry): Source {
  const { name } = entry;
  if (entry.isDirectory) return { name, kind: "folder", list: () => childrenOf(entry as FileSystemDirectoryEntry) };
  return fileSource(name, () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
}

export const droppedSources = (dropped: Dropped[]): Source[] =>
  dropped.map((one) => (one instanceof File ? fileSource(one.name, async () => one) : entrySource(one)));

/** A folder picker gives a flat list with paths. Its folders are rebuilt, so that it imports as a dropped one does. */
export function pickedSources(files: File[], depth = 0): Source[] {
  const sources: Source[] = [];
  const folders = new Map<string, File[]>();
  for (const file of files) {
    const folder = file.webkitRelativePath.split("/").slice(0, -1)[depth];
    if (folder === undefined) sources.push(fileSource(file.name, async () => file));
    else if (folders.has(folder)) folders.get(folder)?.push(file);
    else folders.set(folder, [file]);
  }
  for (const [name, inside] of folders) {
    sources.push({ name, kind: "folder", list: async () => pickedSources(inside, depth + 1) });
  }
  return sources;
}
