import type { Db } from "@/db/dialect";
import { findTokenHolder, listSessionHolders, listTokenHolders } from "@/db/queries/credentials";
import { hasUsers } from "@/db/queries/users";
import type { Mode } from "@/lib/contract/accounts";
import { type Caller, callerFrom, localCaller } from "./caller";
import { hashOf } from "./secrets";
import type { Sessions } from "./sessions";

/** Knows which mode the workspace is in, and who is behind a request. */
export class Gate {
  private hasAccounts = false;

  constructor(
    private readonly db: Db,
    private readonly sessions: Sessions,
    /** True only when our own launcher bound a loopback address. */
    private readonly mayBeLocal: boolean,
  ) {}

  get mayStillBeLocal() {
    return this.mayBeLocal && !this.hasAccounts;
  }

  /** Asks the database until there is an account, since another process may add the first. */
  async mode(): Promise<Mode> {
    if (!this.hasAccounts && (await hasUsers(this.db))) this.hasAccounts = true;
    if (this.hasAccounts) return "team";
    return this.mayBeLocal ? "local" : "setup";
  }

  async identify(mode: Mode, headers: Headers): Promise<Caller | undefined> {
    if (mode !== "team") return mode === "local" ? localCaller : undefined;
    const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    if (token) {
      const holder = await findTokenHolder(this.db, hashOf(token));
      return holder && callerFrom("token", holder);
    }
    const sessionId = await this.sessions.idOf(headers);
    const [holder] = await listSessionHolders(this.db, sessionId ? [sessionId] : []);
    return holder && callerFrom("session", holder);
  }

  /** A test of whether one of `callers` still has the credential and the role that it had when it was identified. */
  async stillAdmitted(callers: Caller[], db = this.db): Promise<(caller: Caller) => boolean> {
    if ((await this.mode()) !== "team") return () => true;
    const idsVia = (via: Caller["via"]) => [
      ...new Set(callers.filter((caller) => caller.via === via).map((caller) => caller.credentialId)),
    ];
    const holders = await Promise.all([
      listTokenHolders(db, idsVia("token")),
      listSessionHolders(db, idsVia("session")),
    ]);
    const byCredential = new Map(holders.flat().map((holder) => [holder.credential_id, holder]));
    return ({ credentialId, role }) => byCredential.get(credentialId)?.role === role;
  }
}
