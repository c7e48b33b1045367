import type { FileRow } from "@/db/queries/files";
import type { StoredFile } from "@/lib/contract/files";
import { typeOf } from "./types";

/** The tag is the hash, so it can never stand for other bytes, whatever is deleted or restored. */
export const tagOf = ({ hash }: { hash: string }) => `"${hash}"`;

export const itemOf = ({ collection, item_id }: Pick<FileRow, "collection" | "item_id">) =>
  collection && item_id ? { collection, id: item_id } : null;

export function presentFile(file: FileRow): StoredFile {
  const { id, path, version, size, modified_at } = file;
  return { id, path, type: typeOf(path), item: itemOf(file), version, etag: tagOf(file), size, modified_at };
}
