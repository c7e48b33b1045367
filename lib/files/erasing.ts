import type { Tx } from "@/db/dialect";
import { deleteTenures } from "@/db/paths/tenures";
import { discardIfUnused } from "@/db/queries/contents";
import { insertFileChange } from "@/db/queries/file-changes";
import { deleteFileVersions, updateFileFrom } from "@/db/queries/files";
import type { FileTable } from "@/db/schema";
import type { Caller } from "@/lib/access/caller";
import { staleFile } from "./refusals";

/** Leaves an emptied row. Bytes that no other file holds are left for `Leftovers` to delete. */
export async function eraseVersions(tx: Tx, caller: Caller, file: Pick<FileTable, "key" | "version" | "state">) {
  if (!(await updateFileFrom(tx, file, { state: "erased", version: "", hash: "", size: 0 })))
    throw staleFile(undefined);
  await insertFileChange(tx, file.key, "erased", caller);
  await deleteTenures(tx, { file_key: file.key });
  for (const hash of await deleteFileVersions(tx, file.key)) await discardIfUnused(tx, hash);
}
