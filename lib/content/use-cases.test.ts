import { expect, test } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { addPerson } from "@/lib/access/people";
import { findLinks } from "@/lib/links/find-links";
import { renderPage } from "@/lib/markdown/render-page";
import { getPublication, publishArticle, withdrawArticle } from "@/lib/publishing/publication";
import { getItem, getVersion, getVersions } from "./reading/items";
import { getSharing, shareItem } from "./sharing/sharing";
import { addItem, eraseItem, restoreItem, saveItem, trashItem } from "./writing/items";

// A request is checked before it reaches a use case. These call them directly, so only their own rules apply.

const workers = { findLinks, renderPage };
const ref = { collection: "articles", id: 1 };

async function team() {
  const { database } = await temporaryDatabase();
  const writers = {};
  for (const [name, role] of Object.entries({ admin: "admin", owner: "editor", other: "editor", viewer: "viewer" })) {
    const { id } = await database.write((tx) => addPerson(tx, { name, email: `${name}@example.com`, role }, ""));
    writers[name] = { database, caller: { ...localCaller, via: "session", userId: id, name, role } };
  }
  await addItem(writers.owner, "articles", { title: "Plan", body: "First" });
  const state = () =>
    Promise.all([getItem, getSharing, getPublication].map((read) => read(database, writers.owner.caller, ref)));
  return { database, state, ...writers };
}

/** Each write, from the given versions of the item and of its publication. */
const writes = {
  save: (writer, from) => saveItem(writer, ref, { ifMatch: from }, { body: "Second" }),
  trash: (writer, from) => trashItem(writer, ref, from),
  restore: (writer, from) => restoreItem(writer, ref, from, { from_version: 1 }),
  share: (writer, from) => shareItem(writer, ref, from, { visibility: "team" }),
  publish: (writer, from) => publishArticle(writer, workers, ref, { version: 1, ifMatch: from }),
  withdraw: (writer, from) => withdrawArticle(writer, ref, from),
};

const problemOf = (work) => work.then(() => "none").catch((refusal) => refusal.problem);

test.each(Object.keys(writes))("%s refuses a viewer, a stranger, a stale tag and an editor's *", async (name) => {
  const { owner, other, viewer, state } = await team();
  const write = (writer, from = [0, 1, 2]) => problemOf(writes[name](writer, from));
  expect(await write(viewer)).toBe("forbidden");
  await shareItem(owner, ref, [1], { visibility: "private" });
  const before = await state();
  expect([await write(other), await write(owner, [9]), await write(owner, "any")]).toEqual([
    "not-found",
    "precondition-failed",
    "forbidden",
  ]);
  expect(await state()).toEqual(before);
  expect(await write(owner)).toBe("none");
});

test("a stale version field is a conflict, and a stale tag beside it comes first", async () => {
  const { owner, state } = await team();
  const save = (precondition) => problemOf(saveItem(owner, ref, precondition, { body: "Second" }));
  expect(await save({ version: 9 })).toBe("conflict");
  expect(await save({ version: 9, ifMatch: [1] })).toBe("conflict");
  expect(await save({ version: 1, ifMatch: [9] })).toBe("precondition-failed");
  expect((await state())[0]).toMatchObject({ version: 1, body: "First" });
});

test("only an admin erases a team's item, and only the version seen in the trash", async () => {
  const { database, admin, owner } = await team();
  const versions = () => getVersions(database, admin.caller, ref, { limit: 9 });
  expect(await problemOf(eraseItem(admin, ref, "any"))).toBe("conflict");
  await trashItem(owner, ref, [1]);
  expect(await problemOf(eraseItem(owner, ref, [2]))).toBe("forbidden");
  expect(await problemOf(eraseItem(admin, ref, [1]))).toBe("precondition-failed");
  expect((await versions()).items).toHaveLength(2);
  await eraseItem(admin, ref, [2]);
  expect(await problemOf(versions())).toBe("not-found");
});

test("a document is not published, and gives no hold on the article with its id", async () => {
  const { database, owner, other, state } = await team();
  await shareItem(owner, ref, [1], { visibility: "private" });
  const { etag } = await publishArticle(owner, workers, ref, { version: 1 });
  const document = { collection: "documents", id: (await addItem(other, "documents", { title: "Mine" })).id };
  expect(document.id).toBe(ref.id);
  expect([
    await problemOf(getPublication(database, other.caller, document)),
    await problemOf(withdrawArticle(other, document, [0, 1, 2])),
  ]).toEqual(["not-found", "not-found"]);
  expect(await problemOf(publishArticle(other, workers, document, { version: 1 }))).toBe("not-found");
  expect((await state())[2].etag).toBe(etag);
});

test.each([
  ["a version", (db, caller) => getVersion(db, caller, ref, 2)],
  ["the history", (db, caller) => getVersions(db, caller, ref, { limit: 10 })],
])("a read of %s that waits in line shows nothing that was written after its reader was shut out", async (_, read) => {
  const { database, owner, other } = await team();
  async function readInSteps(...query) {
    await shareItem(owner, ref, [1], { visibility: "private" });
    await saveItem(owner, ref, { ifMatch: [1] }, { title: "Secret" });
    return database.dialect.readInSteps(...query);
  }
  const busy = { ...database, dialect: { ...database.dialect, readInSteps } };
  expect(await problemOf(read(busy, other.caller))).toBe("not-found");
});
