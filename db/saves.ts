import type { Db } from "./dialect";
import type { NewChange } from "./queries/changes";
import type { ItemRow } from "./queries/items";
import type { NewRevision } from "./queries/revisions";
import type { Schema } from "./schema";

/**
 * A new body for an item, worked out with no lock held. It is committed only if the item still has the version and the
 * sharing that were read, is neither live nor held, and the receipt's key is free. Its state, title and path cannot
 * change without its version.
 */
export interface Save {
  read: ItemRow;
  revision: Omit<NewRevision, "seq">;
  change: Omit<NewChange, "seq">;
  receipt?: Schema["receipts"];
}

/** A Db outside the write lock, on which a save can be committed. */
export interface Unlocked extends Db {
  /** Resolves once the save is durable, or with false if nothing of it was written. */
  commitSave(save: Save): Promise<boolean>;
}

export const isUnlocked = (db: Db): db is Unlocked => "commitSave" in db;
