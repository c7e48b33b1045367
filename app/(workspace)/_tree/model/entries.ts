import type { ItemRef, TreeEntry } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import { nameOf, pathKey } from "@/lib/paths";

/** `key` stays the same when an item is moved. A folder's or a file's follows its path. */
export type Entry = TreeEntry & { key: string };
export type ItemEntry = Extract<Entry, { kind: "item" }>;

export const keyAt = (kind: "folder" | "file", path: string) => `${kind}:${pathKey(path)}`;

export const withKey = (entry: TreeEntry): Entry => ({
  ...entry,
  key: entry.kind === "item" ? pathOf(entry) : keyAt(entry.kind, entry.path),
});

export const folderEntry = (path: string) => withKey({ kind: "folder", name: nameOf(path), path });

/** Enough to find an entry in the tree. */
export type Place = Pick<Entry, "kind" | "key" | "path">;

export const placeOfItem = (item: ItemRef, path: string): Place => ({ kind: "item", key: pathOf(item), path });

export const labelOf = (entry: Entry) => (entry.kind === "item" ? entry.title : entry.name);

/** What a folder is called in a sentence. */
export const describeFolder = (folder: string) => (folder === "" ? "the top level" : `“${folder}”`);
