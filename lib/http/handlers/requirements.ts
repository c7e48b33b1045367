import { canManageCredentials, isAdmin } from "@/lib/access/policy";
import { Refusal } from "@/lib/contract/refusal";
import type { Exchange } from "../exchange";

export function requireAdmin({ caller }: Exchange) {
  if (!isAdmin(caller)) throw new Refusal("forbidden", "Only admins may do this.");
}

/** The id of the person, if they are signed in with their password. */
export function signedInUser({ caller }: Exchange): string {
  if (caller.userId === null) throw new Refusal("forbidden", "There are no accounts yet. Make the first at /setup.");
  if (!canManageCredentials(caller)) throw new Refusal("forbidden", "A token cannot do this. Sign in instead.");
  return caller.userId;
}

export function signedInAdmin(exchange: Exchange): string {
  requireAdmin(exchange);
  return signedInUser(exchange);
}

/** For the id of a person, link or token in the path. Anything else matches no row. */
export const recordIdOf = ({ params: { id = "" } }: Exchange) => (/^[\w-]+$/.test(id) ? id : "");
