import { CompiledQuery } from "kysely";
import type { Db } from "../dialect";
import { isUnavailable } from "../errors";
import { changeRow } from "../queries/changes";
import { revisionRow } from "../queries/revisions";
import type { Save } from "../saves";
import { writeLock } from "./driver";

function encode(saves: Save[]) {
  const parts: Buffer[] = [];
  let start = 0;
  const rows = saves.map(({ read, revision, change, receipt }) => {
    const { content, ...stored } = revisionRow(read.key, revision, read.body);
    const body = stored.is_delta ? Buffer.from(revision.body) : content;
    const row = {
      base_version: read.version,
      sharing_version: read.sharing_version,
      start,
      body_bytes: body.length,
      content_bytes: content.length,
      revision: stored,
      change: changeRow({ ...read, version: revision.version }, change),
      receipt,
    };
    parts.push(body, content);
    start += body.length + content.length;
    return row;
  });
  return [JSON.stringify(rows), Buffer.concat(parts)];
}

/** One statement, which is its own transaction. Migration 0020 has its text. */
export async function commitSaves(db: Db, saves: Save[], onRefused: (error: unknown) => void): Promise<boolean[]> {
  const query = CompiledQuery.raw(`select commit_saves(${writeLock}, $1, $2) as is_saved`, encode(saves));
  try {
    return (await db.sql.executeQuery<{ is_saved: boolean }>(query)).rows.map(({ is_saved }) => is_saved);
  } catch (error) {
    // A lost connection may have committed.
    if (isUnavailable(error)) throw error;
    // The database refused a value, and kept nothing. Under the lock, only that value's own write will fail.
    onRefused(error);
    return saves.map(() => false);
  }
}
