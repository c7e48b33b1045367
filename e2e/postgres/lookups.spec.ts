import { findItem } from "../../db/queries/items";
import { findReceipt } from "../../db/queries/receipts";
import { localCaller } from "../../lib/access/caller";
import { createItem } from "../../lib/content/writing/create-item";
import { test } from "../support/database";
import { times } from "../support/expectations";
import { expect } from "../support/fixtures";

test("look-ups that share a query each get their own answer", async ({ db }) => {
  const bodies = [undefined, "", "Short", "Long ".repeat(20_000)];
  for (const body of bodies.slice(1)) {
    await db.write((tx) => createItem(tx, localCaller, "documents", { title: "Page", body }));
  }
  const found = await Promise.all(times(150, (n) => findItem(db, { collection: "documents", id: n % 4 }, null)));
  expect(found.map((item) => item?.body)).toEqual(times(150, (n) => bodies[n % 4]));
});

test("a value that the database refuses fails only its own look-up", async ({ db }) => {
  const results = await Promise.allSettled(["a", "\0", "b"].map((key) => findReceipt(db, "local", key)));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});
