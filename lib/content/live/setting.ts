import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import { disconnectEditor } from "@/db/live/editors";
import { findLive, switchLive } from "@/db/live/items";
import { insertChange } from "@/db/queries/changes";
import { flagOf } from "@/db/schema";
import { type Caller, callerKey } from "@/lib/access/caller";
import { etagOf, type ItemRef } from "@/lib/contract/collections";
import type { LiveSetting } from "@/lib/contract/live";
import { outsideTrash, permittedHead } from "../permitted";
import { staleSetting } from "../refusals";
import { type BaseVersions, tagsAdmit } from "../writing/precondition";
import { commitSetting, type Writer } from "../writing/receipts";
import { checkpoint } from "./checkpoint";

const describe = (live: boolean, version: number): LiveSetting => ({ live, etag: etagOf(version, "l") });

/** Tags count from 1, and the table from the first change. */
async function readSetting(db: Db, itemKey: number) {
  const row = await findLive(db, itemKey);
  return { isOn: row?.is_on === 1, version: (row?.setting_version ?? 0) + 1 };
}

export async function getLive(db: Db, caller: Caller, ref: ItemRef) {
  const { isOn, version } = await readSetting(db, (await permittedHead(db, caller, ref, "read")).key);
  return describe(isOn, version);
}

export function setLive(writer: Writer, ref: ItemRef, ifMatch: BaseVersions, live: boolean) {
  const { caller } = writer;
  return commitSetting(writer, async (tx) => {
    for (;;) {
      const item = outsideTrash(ref, await permittedHead(tx, caller, ref, "edit"));
      const { isOn, version } = await readSetting(tx, item.key);
      if (!tagsAdmit(caller, ifMatch, version)) throw staleSetting(describe(isOn, version));
      if (isOn === live) return describe(isOn, version);
      await checkpoint(tx, ref);
      if (!(await switchLive(tx, item, version - 1, flagOf(live)))) continue;
      const action = live ? "live-started" : "live-ended";
      await insertChange(tx, await permittedHead(tx, caller, ref, "edit"), { action, by: caller });
      return describe(live, version + 1);
    }
  });
}

export const endEditor = (database: Database, caller: Caller, ref: ItemRef, editor: string) =>
  database.writeUnnumbered(async (tx) => {
    const { key } = await permittedHead(tx, caller, ref, "read");
    return { count: await disconnectEditor(tx, { item_key: key, caller: callerKey(caller), editor }) };
  });
