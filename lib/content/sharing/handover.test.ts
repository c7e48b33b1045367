import { expect, test } from "vitest";
import { listChanges } from "@/db/queries/changes";
import { countHoldings } from "@/db/queries/handovers";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { addPerson, changePerson } from "@/lib/access/people";
import { createItem } from "../writing/create-item";
import { handOver } from "./handover";

test("a handover in several steps takes each item once", async () => {
  const { database } = await temporaryDatabase();
  async function add(name) {
    const person = { name, email: `${name}@example.com`, role: "editor" };
    const { id, role } = await database.write((tx) => addPerson(tx, person, ""));
    return { ...localCaller, via: "session", userId: id, name, role };
  }
  const [admin, leaver] = [await add("admin"), await add("leaver")];
  const keys = Array.from({ length: 501 }, (_, index) => index + 1);
  await database.write(async (tx) => {
    for (const key of keys) await createItem(tx, leaver, "documents", { title: `${key}`, visibility: "private" });
  });
  await changePerson(database, admin, leaver.userId, { active: false });

  const { items } = await handOver(database, admin, leaver.userId, { to: admin.userId, personal: true });
  expect(items).toBe(501);
  expect(await countHoldings(database, admin.userId)).toEqual({ team: 0, shared: 501, personal: 0 });
  const { changes } = await listChanges(database, { after: 501, upTo: 2000, limit: 2000 });
  expect(changes.map(({ key }) => key)).toEqual(keys);
});
