import type { CallerPermission } from "@/lib/contract/endpoints/endpoint";
import { Refusal } from "@/lib/contract/refusal";
import type { Caller } from "./caller";
import { canManageCredentials, canOverwriteAnyVersion, canWrite, isAdmin, isUnrestricted } from "./policy";

// The policy's rules about callers, as refusals that say what to do.

/** `otherwise` says who may, for a caller whose role and token allow writing. */
export function forbidden(caller: Caller, otherwise = "You may view this, but not edit it. Ask its owner.") {
  if (caller.scope === "read") return new Refusal("forbidden", "This token is read-only. Use a read-write token.");
  if (caller.scope === "suggest") {
    return new Refusal("forbidden", "This token may only read, comment and suggest. Send a change as a suggestion.");
  }
  if (caller.role === "viewer")
    return new Refusal("forbidden", "Viewers cannot write. Ask an admin for the editor role.");
  return new Refusal("forbidden", otherwise);
}

export function requireAdmin(caller: Caller) {
  if (!isAdmin(caller)) throw new Refusal("forbidden", "Only admins may do this.");
}

export function requireOverwriter(caller: Caller) {
  if (canOverwriteAnyVersion(caller)) return;
  throw new Refusal("forbidden", "Only admins may send If-Match: *. Send the ETag that you read instead.");
}

/** The id of the person, if they are signed in with their password. */
export function signedInUser(caller: Caller): string {
  if (caller.userId === null) throw new Refusal("forbidden", "There are no accounts yet. Make the first at /setup.");
  if (!canManageCredentials(caller)) throw new Refusal("forbidden", "A token cannot do this. Sign in instead.");
  return caller.userId;
}

export function signedInAdmin(caller: Caller): string {
  requireAdmin(caller);
  return signedInUser(caller);
}

const requirements: Record<CallerPermission, (caller: Caller) => void> = {
  member() {},
  "full-member"(caller) {
    if (!isUnrestricted(caller)) throw forbidden(caller);
  },
  writer(caller) {
    if (!canWrite(caller)) throw forbidden(caller);
  },
  admin: requireAdmin,
  "writing-admin"(caller) {
    requireAdmin(caller);
    if (!canWrite(caller)) throw forbidden(caller);
  },
  "signed-in": signedInUser,
  "signed-in-admin": signedInAdmin,
};

export const requirePermission = (caller: Caller, permission: CallerPermission) => requirements[permission](caller);
