import type { Database } from "@/db/database";
import type { Db, Tx } from "@/db/dialect";
import { deleteInvitations } from "@/db/queries/invitations";
import { adoptOwnerless } from "@/db/queries/items";
import { handOverPins } from "@/db/queries/pins";
import { deleteTokensOf } from "@/db/queries/tokens";
import {
  deleteSessions,
  findPerson,
  hasUsers,
  insertUser,
  listPeople,
  lockUsers,
  updateUser,
} from "@/db/queries/users";
import type { Person, PersonRequest } from "@/lib/contract/accounts";
import { Refusal } from "@/lib/contract/refusal";
import { type Caller, callerKey, localCaller } from "./caller";
import { requireAdmin, signedInUser } from "./permissions";

type NewPerson = Pick<Person, "name" | "email" | "role">;

export const hashPassword = async (password: string) => (await import("better-auth/crypto")).hashPassword(password);

export const emailTaken = (email: string) => new Refusal("conflict", `${email} already has an account.`);

/** The first person is always an admin, and takes over the items and pins made before there were accounts. */
export async function addPerson(tx: Tx, { name, email, role }: NewPerson, passwordHash: string): Promise<Person> {
  await lockUsers(tx);
  if (await findPerson(tx, { email })) throw emailTaken(email);
  const isFirst = !(await hasUsers(tx));
  const person = { name, email, role: isFirst ? "admin" : role };
  const id = await insertUser(tx, person, passwordHash);
  if (isFirst) {
    await adoptOwnerless(tx, id);
    await handOverPins(tx, callerKey(localCaller), id);
  }
  await deleteInvitations(tx, { email });
  return { id, ...person, active: true };
}

export const signUpClosed = () =>
  new Refusal("forbidden", "This workspace has accounts already. Ask an admin for an invitation link.");

export async function addFirstPerson(database: Database, first: Omit<NewPerson, "role"> & { password: string }) {
  const passwordHash = await hashPassword(first.password);
  return database.write(async (tx) => {
    await lockUsers(tx);
    if (await hasUsers(tx)) throw signUpClosed();
    return addPerson(tx, { ...first, role: "admin" }, passwordHash);
  });
}

const isActiveAdmin = ({ role, active }: Person) => role === "admin" && active;

export async function personWithId(db: Db, id: string): Promise<Person> {
  const person = await findPerson(db, { id });
  if (!person) throw new Refusal("not-found", "Nobody has that id.");
  return person;
}

export const getPeople = (db: Db) => listPeople(db);

export async function changePerson(database: Database, caller: Caller, id: string, request: PersonRequest) {
  // Anyone may correct their own name.
  if (signedInUser(caller) !== id || request.role !== undefined || request.active !== undefined) requireAdmin(caller);
  return database.write(async (tx) => {
    await lockUsers(tx);
    const after = { ...(await personWithId(tx, id)), ...request };
    if (!(await updateUser(tx, id, after))) {
      throw new Refusal("conflict", "The last admin must stay an active admin. Make someone else an admin first.");
    }
    // Links that a former admin handed out would otherwise be a way back in.
    if (!isActiveAdmin(after)) await deleteInvitations(tx, { created_by: id });
    if (!after.active) {
      await deleteSessions(tx, id);
      await deleteTokensOf(tx, id);
      await deleteInvitations(tx, { email: after.email });
    }
    return after;
  });
}
