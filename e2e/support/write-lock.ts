import { expect } from "@playwright/test";
import pg from "pg";
import { writeLock } from "../../db/postgres/driver";
import type { Workspace } from "./workspace";

/** Holds PostgreSQL's write lock, or another, so that writes can be lined up behind it in a known order. */
export async function holdWriteLock({ env }: Workspace, lock = writeLock) {
  const holder = new pg.Client(env.DATABASE_URL);
  await holder.connect();
  await holder.query(`select pg_advisory_lock(${lock})`);
  const waiting = async () =>
    (await holder.query("select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'"))
      .rowCount;
  return {
    untilWaiting: (count: number) => expect.poll(waiting, { intervals: [10] }).toBe(count),
    release: () => holder.end(),
  };
}

/** Lets `rival` commit after `write` has read what it may with no lock, and just before its own commit. */
export async function overtake(workspace: Workspace, rival, write) {
  const lock = await holdWriteLock(workspace);
  const first = rival();
  await lock.untilWaiting(1);
  const second = write();
  await lock.untilWaiting(2);
  await lock.release();
  await first;
  return second;
}
