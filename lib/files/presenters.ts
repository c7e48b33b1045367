import type { FileRow } from "@/db/queries/files";
import type { StoredFile } from "@/lib/contract/files";
import { typeOf } from "./types";

/** The tag is the hash, so it can never stand for other bytes, whatever is deleted or restored. */
export const tagOf = ({ hash }: { hash: string }) => `"${hash}"`;

export function presentFile(file: FileRow): StoredFile {
  const { id, path, collection, item_id, version, size, modified_at } = file;
  const item = collection && item_id ? { collection, id: item_id } : null;
  return { id, path, type: typeOf(path), item, version, etag: tagOf(file), size, modified_at };
}
