import { expect, test } from "vitest";
import { temporaryDatabase } from "@/db/testing/temporary";
import { localCaller } from "@/lib/access/caller";
import { addPerson } from "@/lib/access/people";
import { addItem } from "@/lib/content/writing/items";
import { handle } from "./handle";

test("a read's permission holds even if its use case checks nothing", async () => {
  const { database } = await temporaryDatabase();
  const callers = [];
  for (const name of ["owner", "other"]) {
    const { id } = await database.write((tx) =>
      addPerson(tx, { name, email: `${name}@example.com`, role: "editor" }, ""),
    );
    callers.push({ ...localCaller, via: "session", userId: id, name, role: "editor" });
  }
  const [owner, other] = callers;
  await addItem({ database, caller: owner }, "documents", { title: "Plan", visibility: "private" });

  const { answer } = handle("GET /{collection}/{id}/presence", async () => ({ items: [] }));
  const request = new Request("http://localhost/documents/1/presence");
  const exchange = { request, path: { collection: "documents", id: "1" }, services: { database } };
  expect(await answer(exchange, { mode: "team", caller: owner })).toMatchObject({ status: 200 });
  await expect(answer(exchange, { mode: "team", caller: other })).rejects.toMatchObject({ problem: "not-found" });
});
