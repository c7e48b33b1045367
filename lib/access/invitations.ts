import { randomUUID } from "node:crypto";
import type { Database } from "@/db/database";
import type { Db } from "@/db/dialect";
import {
  deleteInvitations,
  findInvitation,
  insertInvitation,
  listInvitations,
  takeInvitation,
} from "@/db/queries/invitations";
import { deleteSessions, findPerson, updatePassword } from "@/db/queries/users";
import { fromNow } from "@/db/time";
import type { Invitation, InvitationRequest, Person, RedeemRequest } from "@/lib/contract/accounts";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import type { Caller } from "./caller";
import { addPerson, emailTaken, hashPassword } from "./people";
import { signedInAdmin } from "./permissions";
import { hashOf, newSecret } from "./secrets";

const hoursValid = { invitation: 7 * 24, "password-reset": 24 };

/** A new link replaces any earlier one for the same address. */
export async function createInvitation(database: Database, caller: Caller, request: InvitationRequest) {
  const adminId = signedInAdmin(caller);
  const { purpose, email } = request;
  return database.write(async (tx): Promise<{ invitation: Invitation; secret: string }> => {
    const person = await findPerson(tx, { email });
    if (request.purpose === "invitation" && person) throw emailTaken(email);
    const role = request.purpose === "invitation" ? request.role : person?.active && person.role;
    if (!role) throw invalidField("email", "must belong to an active account");
    const expires_at = fromNow(hoursValid[purpose] * 3_600_000);
    const invitation = { id: randomUUID(), purpose, email, role, expires_at };
    const secret = newSecret();
    await deleteInvitations(tx, { email });
    await insertInvitation(tx, { ...invitation, secret_hash: hashOf(secret), created_by: adminId });
    return { invitation, secret };
  });
}

export async function getInvitations(db: Db, caller: Caller) {
  signedInAdmin(caller);
  return listInvitations(db);
}

export async function revokeInvitation(database: Database, caller: Caller, id: string) {
  signedInAdmin(caller);
  if (await database.write((tx) => deleteInvitations(tx, { id }))) return;
  throw new Refusal("not-found", "There is no such link. It may have been used already.");
}

function usable(invitation: Invitation | undefined): Invitation {
  if (invitation) return invitation;
  throw new Refusal("not-found", "This link has been used, has expired or was withdrawn. Ask an admin for a new one.");
}

export const inspectInvitation = async (db: Db, secret: string) => usable(await findInvitation(db, hashOf(secret)));

export async function redeemInvitation(database: Database, { secret, name, password }: RedeemRequest): Promise<Person> {
  // Checked before the costly hash.
  await inspectInvitation(database, secret);
  const passwordHash = await hashPassword(password);
  return database.write(async (tx) => {
    const { purpose, email, role } = usable(await takeInvitation(tx, hashOf(secret)));
    if (purpose === "invitation") {
      if (name === undefined) throw invalidField("name", "is required");
      return addPerson(tx, { name, email, role }, passwordHash);
    }
    const person = (await findPerson(tx, { email })) as Person;
    await updatePassword(tx, person.id, passwordHash);
    await deleteSessions(tx, person.id);
    return person;
  });
}
