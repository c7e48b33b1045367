import { createHash } from "node:crypto";
import type { Db } from "@/db/dialect";
import { summariseFolder } from "@/db/paths/folders";
import type { Caller } from "@/lib/access/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { Folder } from "@/lib/contract/tree";
import { pathProblem } from "@/lib/paths";

/** What the caller sees in a folder. Its tag covers where things are and not their text, which a move cannot lose. */
export async function getFolder(db: Db, caller: Caller, folder: string): Promise<Folder> {
  const summary = pathProblem(folder) ? undefined : await summariseFolder(db, caller.userId, folder);
  if (!summary?.path)
    throw new Refusal("not-found", "There is no such folder. GET /tree lists the ones that there are.");
  const { items, files, last_seq, checksum } = summary;
  const digest = createHash("sha256").update([items, files, last_seq, checksum].join()).digest("hex");
  const path = summary.path.split("/", folder.split("/").length).join("/");
  return { path, items, files, etag: `"f${digest.slice(0, 16)}"` };
}
