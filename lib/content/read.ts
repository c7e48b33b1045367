import type { Db } from "@/db/dialect";
import { findHead, findItem } from "@/db/queries/items";
import type { Caller } from "@/lib/access/caller";
import { canRead, type Guarded } from "@/lib/access/policy";
import type { ItemRef } from "@/lib/contract/collections";

const ifReadable =
  <Row extends Guarded>(find: (db: Db, ref: ItemRef, userId: string | null) => Promise<Row | undefined>) =>
  async (db: Db, caller: Caller, ref: ItemRef): Promise<Row | undefined> => {
    const row = await find(db, ref, caller.userId);
    return row && canRead(caller, row) ? row : undefined;
  };

/** An item, in the trash or not, if the caller may read it. */
export const readItem = ifReadable(findItem);

/** The same without its body. */
export const readHead = ifReadable(findHead);
