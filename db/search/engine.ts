import type { RawBuilder } from "kysely";
import type { Db, Tx } from "../dialect";

/** A term holds no space, quote or backslash, so each engine can quote it as it stands. */
export interface Term {
  term: string;
  isPrefix?: boolean;
}

export type Match = Term | { all: Match[] } | { any: Match[] } | { only: Match; unless: Match };

export interface Entry {
  item_key: number;
  /** The change that gave the item these terms. */
  seq: number;
  digest: string;
  /** With a space between them. */
  terms: string;
  sketch: Buffer;
}

/** How one database stores terms and finds them. */
export interface SearchEngine {
  /** `entries` come in order of `seq`. */
  add(tx: Tx, entries: Entry[]): Promise<void>;
  remove(tx: Tx, seqs: number[]): Promise<void>;
  /** Takes one short step in overwriting removed terms, and says whether more are needed. */
  scrub(tx: Tx, step: "first" | "next"): Promise<boolean>;
  /** Drops the old pages that the write-ahead log still holds. False if another process is in the way. */
  emptyLog(db: Db): Promise<boolean>;
  /** A subquery of the `seq` of each entry that matches, which is cheap to read from the highest down. */
  matching(match: Match, range: { before: number; floor: number }): RawBuilder<unknown>;
  /** Follows a column to test for any of `numbers`, with the same SQL however many they are. */
  isAmong(numbers: number[]): RawBuilder<unknown>;
}
