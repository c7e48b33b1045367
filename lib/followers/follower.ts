import type { Db, Tx } from "@/db/dialect";
import type { LoggedChange } from "@/db/queries/changes";

/** What a follower has worked out from some changes, ready to be stored. */
export interface Batch {
  /** The `seq` of the last change dealt with, if that is not the last one given. The rest come again. */
  upTo?: number;
  /**
   * Commits together with the cursor, so it takes effect once however many servers prepared it. Keep it short, since
   * on SQLite saves wait for it. The items may have changed since `prepare`; those changes follow.
   */
  write(tx: Tx): Promise<void>;
}

/** Keeps something in step with the change log, on a thread of its own. List it in `registry.ts`. */
export interface Follower {
  /** Names its stored cursor. A new name starts from the first change. */
  name: string;
  /** While this is false it gets no thread and writes nothing. Whatever makes it true must move its cursor on. */
  isNeeded?(db: Db): Promise<boolean>;
  /**
   * Gets the next changes in commit order, whoever may read them, and does the costly work. It holds no lock, and may
   * get the same changes again after a failure or on another server. `behind` counts these and all later ones.
   */
  prepare(db: Db, changes: LoggedChange[], behind: number): Promise<Batch>;
  /** Work that is left once the changes are dealt with. */
  upkeep?: {
    /** Cheap, as the main thread asks it. */
    isDue(db: Db): Promise<boolean>;
    /** One short step, for which saves wait on SQLite. False if it is blocked for now. */
    step(db: Db): Promise<boolean>;
  };
}
