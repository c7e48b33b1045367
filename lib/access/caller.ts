import type { Holder } from "@/db/queries/credentials";
import type { Role } from "@/lib/contract/accounts";

export interface Caller {
  via: "local" | "session" | "token";
  /** Null in local mode, as is the name. */
  userId: string | null;
  name: string | null;
  role: Role;
  /** A token can be held to less than its holder's role allows. */
  scope: "write" | "suggest" | "read";
  /** The id of the session or token. */
  credentialId: string;
  tokenName?: string;
}

export const localCaller: Caller = {
  via: "local",
  userId: null,
  name: null,
  role: "admin",
  scope: "write",
  credentialId: "local",
};

export const callerFrom = (via: "session" | "token", holder: Holder): Caller => ({
  via,
  userId: holder.user_id,
  name: holder.name,
  role: holder.role,
  scope: holder.read_only ? "read" : holder.suggest_only ? "suggest" : "write",
  credentialId: holder.credential_id,
  tokenName: holder.token_name,
});

export const heldToSuggesting = (caller: Caller): Caller =>
  caller.scope === "write" ? { ...caller, scope: "suggest" } : caller;

/** Whose idempotency keys, presence and rate limit these are. */
export const callerKey = ({ userId }: Caller) => userId ?? "local";
