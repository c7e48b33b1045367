import { sql } from "kysely";
import { insertTenure, tenureOf } from "../../db/paths/tenures";
import { localCaller } from "../../lib/access/caller";
import { createInvitation, redeemInvitation } from "../../lib/access/invitations";
import { addFirstPerson, addPerson, changePerson } from "../../lib/access/people";
import { shareItem } from "../../lib/content/sharing/sharing";
import { changeItem } from "../../lib/content/writing/change-item";
import { createItem } from "../../lib/content/writing/create-item";
import { publishArticle, withdrawArticle } from "../../lib/publishing/publication";
import { test } from "../support/database";
import { expect } from "../support/fixtures";
import { password } from "../support/workspace";

// Each rule must hold by its own guard in the SQL, so these transactions overlap, without the one write lock.

const unlocked = (db, beforeCommit = async () => {}) => ({
  ...db,
  write: (work) =>
    db.sql.connection().execute(async (connection) => {
      await sql`begin`.execute(connection);
      try {
        const result = await work({ sql: connection, dialect: db.dialect, writing: true });
        await beforeCommit();
        return result;
      } catch (error) {
        await sql`rollback`.execute(connection);
        throw error;
      } finally {
        await sql`commit`.execute(connection);
      }
    }),
});

/** `second` runs once `first` has written, and `first` commits once `second` waits or ends. Returns what refused it. */
async function overlap(db, first, second) {
  const waiting = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  let refusal: Promise<unknown>;
  let hasEnded = false;
  await first(
    unlocked(db, async () => {
      refusal = second(unlocked(db))
        .then(
          () => undefined,
          (error) => error,
        )
        .finally(() => (hasEnded = true));
      await expect.poll(async () => hasEnded || (await waiting.execute(db.sql)).rows.length > 0).toBe(true);
    }),
  );
  return refusal;
}

async function addAdmin(db, name) {
  const { id } = await db.write((tx) => addPerson(tx, { name, email: `${name}@example.com`, role: "admin" }, ""));
  return { ...localCaller, via: "session", userId: id, name };
}

const create = (db, collection = "articles") =>
  db.write((tx) => createItem(tx, localCaller, collection, { title: "Old" }));
const change = (db, ref, edit) => db.write((tx) => changeItem(tx, localCaller, ref, { base: [1], ...edit }));
const workers = { findLinks: () => [], renderPage: async () => "page" };
const publish = (database, ref, ifMatch?) =>
  publishArticle({ database, caller: localCaller }, workers, ref, { version: 1, ifMatch });
const rowsOf = (db, table) => db.sql.selectFrom(table).selectAll().execute();

test("no id is given twice", async ({ db }) => {
  expect(await overlap(db, create, create)).toMatchObject({ code: "23505", table: "items" });
  expect((await create(db)).ref.id).toBe(2);
});

test("no change is committed before an earlier one, where a cursor could skip that", async ({ db }) => {
  const refs = [(await create(db)).ref, (await create(db, "documents")).ref];
  const [first, second] = refs.map((ref) => (on) => change(on, ref, { action: "edited", body: "New" }));
  expect(await overlap(db, first, second)).toMatchObject({ code: "23505", table: "changes" });
  expect((await rowsOf(db, "changes")).map(({ seq }) => seq).sort()).toEqual([1, 2, 3]);
});

test("no path is held twice", async ({ db }) => {
  const items = [(await create(db)).item, (await create(db)).item];
  const [first, second] = items.map(({ key }, index) => {
    const placement = { path: ["Plan.md", "PLAN.md"][index], scope: "", isNamed: true, isUnique: true };
    return (on) => on.write((tx) => insertTenure(tx, tenureOf({ item_key: key }, placement, 3)));
  });
  expect(await overlap(db, first, second)).toMatchObject({ code: "23505", table: "paths" });
});

test("of two changes to one sharing, the second is stale", async ({ db }) => {
  const caller = await addAdmin(db, "owner");
  const { ref } = await db.write((tx) => createItem(tx, caller, "documents", { title: "Plans" }));
  const [close, open] = ["private", "team"].map(
    (visibility) => (database) => shareItem({ database, caller }, ref, [1], { visibility }),
  );
  expect(await overlap(db, close, open)).toMatchObject({ problem: "precondition-failed" });
  expect(await rowsOf(db, "items")).toMatchObject([{ visibility: "private", sharing_version: 2 }]);
});

test("of a publication and a withdrawal, the second is stale", async ({ db }) => {
  const { ref } = await create(db);
  const withdraw = (from) => (database) => withdrawArticle({ database, caller: localCaller }, ref, [from]);
  await publish(db, ref);
  expect(await overlap(db, (on) => publish(on, ref, [1]), withdraw(1))).toMatchObject({
    problem: "precondition-failed",
  });
  expect(await overlap(db, withdraw(2), (on) => publish(on, ref, [2]))).toMatchObject({
    problem: "precondition-failed",
  });
  expect(await rowsOf(db, "publications")).toMatchObject([{ publication_version: 3, page: null }]);
});

test("an article on its way to the trash is not published", async ({ db }) => {
  const { ref } = await create(db);
  const trash = (on) => change(on, ref, { action: "trashed" });
  expect(await overlap(db, trash, (on) => publish(on, ref))).toMatchObject({ problem: "conflict" });
  expect(await rowsOf(db, "publications")).toEqual([]);
});

test("two admins cannot both step down", async ({ db }) => {
  const admins = [await addAdmin(db, "one"), await addAdmin(db, "two")];
  const [first, second] = admins.map((admin) => (on) => changePerson(on, admin, admin.userId, { role: "editor" }));
  expect(await overlap(db, first, second)).toMatchObject({ problem: "conflict" });
  expect((await rowsOf(db, "users")).map(({ role }) => role).sort()).toEqual(["admin", "editor"]);
});

test("only one account is the first", async ({ db }) => {
  const [first, second] = ["one", "two"].map(
    (name) => (on) => addFirstPerson(on, { name, email: `${name}@example.com`, password }),
  );
  expect(await overlap(db, first, second)).toMatchObject({ problem: "forbidden" });
  expect(await rowsOf(db, "users")).toMatchObject([{ name: "one" }]);
});

test("a link works once", async ({ db }) => {
  const { secret } = await createInvitation(db, await addAdmin(db, "one"), {
    purpose: "password-reset",
    email: "one@example.com",
  });
  const redeem = (on) => redeemInvitation(on, { secret, password });
  expect(await overlap(db, redeem, redeem)).toMatchObject({ problem: "not-found" });
});

test("a statement that fails in a group costs the other writes nothing", async ({ db }) => {
  const runs = [];
  const write = (title) =>
    db.write(async (tx) => {
      runs.push(title);
      await createItem(tx, localCaller, "documents", { title });
      if (title.startsWith("Bad")) await sql`select 1 / 0`.execute(tx.sql);
    });
  const titles = ["One", "Bad", "Bad again", "Two"];
  const results = await Promise.allSettled(titles.map(write));
  expect(results.map(({ reason }) => reason?.code)).toEqual([undefined, "22012", "22012", undefined]);
  expect(runs).toEqual(titles);
  expect(await rowsOf(db, "items")).toMatchObject([{ title: "One" }, { title: "Two" }]);
});
