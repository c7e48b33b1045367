import type { Holder } from "@/db/queries/credentials";
import type { Role } from "@/lib/contract/accounts";

export interface Caller {
  via: "local" | "session" | "token";
  /** Null in local mode, as is the name. */
  userId: string | null;
  name: string | null;
  role: Role;
  readOnly: boolean;
  /** The id of the session or token. */
  credentialId: string;
  tokenName?: string;
}

export const localCaller: Caller = {
  via: "local",
  userId: null,
  name: null,
  role: "admin",
  readOnly: false,
  credentialId: "local",
};

export const callerFrom = (via: "session" | "token", holder: Holder): Caller => ({
  via,
  userId: holder.user_id,
  name: holder.name,
  role: holder.role,
  readOnly: holder.read_only === 1,
  credentialId: holder.credential_id,
  tokenName: holder.token_name,
});

/** Whose idempotency keys, presence and rate limit these are. */
export const callerKey = ({ userId }: Caller) => userId ?? "local";
