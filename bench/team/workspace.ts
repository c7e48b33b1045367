import { randomUUID } from "node:crypto";
import { makeSignature } from "better-auth/crypto";
import { type Database, type DatabaseLocation, openDatabase } from "@/db/database";
import { findWorkspace } from "@/db/queries/workspace";
import { fromNow } from "@/db/time";
import { addPerson, hashPassword } from "@/lib/access/people";
import { Sessions } from "@/lib/access/sessions";
import { createToken } from "@/lib/access/tokens";
import { seed } from "../seed";

export const folderFor = (id: number) => `Area ${id % 20}/Topic ${id % 1000}`;

const password = randomUUID();
const emailOf = (index: number) => `person${index}@example.com`;

/** Signing in takes a tenth of a second each, so one does, and the others' sessions are made like it. */
async function signIn(database: Database, userIds: string[]) {
  const workspace = await findWorkspace(database);
  const [first = ""] =
    (await new Sessions(database, workspace, undefined).signIn({ email: emailOf(0), password })) ?? [];
  const stamps = { createdAt: fromNow(0), updatedAt: fromNow(0), expiresAt: fromNow(86_400_000) };
  const sessions = userIds.map((userId) => ({ ...stamps, id: randomUUID(), userId, token: randomUUID() }));
  await database.write((tx) => tx.sql.insertInto("sessions").values(sessions).execute());
  return Promise.all(
    sessions.map(async ({ token }) => {
      const signed = `${token}.${await makeSignature(token, workspace.secret)}`;
      return `${first.split("=")[0]}=${encodeURIComponent(signed)}`;
    }),
  );
}

export async function fillWorkspace(location: DatabaseLocation, size: Record<"people" | "scripts" | "pages", number>) {
  const database = await openDatabase(location);
  try {
    await seed(database, size.pages, { folderFor });
    const hash = await hashPassword(password);
    const added = Array.from({ length: size.people }, (_, index) =>
      database.write((tx) => addPerson(tx, { name: `Person ${index}`, email: emailOf(index), role: "editor" }, hash)),
    );
    const userIds = (await Promise.all(added)).map(({ id }) => id);
    const tokens = userIds.slice(0, size.scripts).map((id) => createToken(database, id, { name: "Script" }));
    return { cookies: await signIn(database, userIds), tokens: (await Promise.all(tokens)).map(({ token }) => token) };
  } finally {
    await database.close();
  }
}
