import { type Expression, sql } from "kysely";
import type { Tx } from "../dialect";
import { ownScope, teamScope } from "./scope";

/** Gives the private paths from before there were accounts to the first one. */
export async function adoptPaths(tx: Tx, userId: string) {
  await tx.sql.updateTable("paths").set({ scope: userId }).where("scope", "=", ownScope(null)).execute();
}

/**
 * Moves the paths of items, and of their files, to a new owner's scope. One that clashes there is kept: a new
 * name would tell the item's other readers what the new owner has.
 */
export async function rescope(tx: Tx, itemKeys: Expression<unknown>, from: string, to: string) {
  // An expression, so that the planner looks the keys up and does not walk the whole scope.
  await sql`
    update paths set scope = ${to}, is_unique = null
    where scope || '' = ${from} and until_seq is null
      and (item_key in (${itemKeys}) or file_key in (select key from files where item_key in (${itemKeys})))`.execute(
    tx.sql,
  );
}

/** For a restore that closes an item again: its path and those of its files leave the team's scope. */
export async function makePathsPrivate(tx: Tx, { key, owner_id }: { key: number; owner_id: string | null }) {
  await rescope(tx, sql`${key}`, teamScope, ownScope(owner_id));
}
