import type { Db } from "@/db/dialect";
import { findPerson } from "@/db/queries/users";
import type { PasswordRequest, SignInRequest } from "@/lib/contract/accounts";
import { limits } from "@/lib/contract/limits";
import { retryLater } from "@/lib/contract/refusal";
import { hashOf } from "./secrets";

const day = 24 * 60 * 60;

const mostCookiesKept = 20_000;

interface Workspace {
  id: string;
  secret: string;
}

/** Browsers share a host's cookies among all its ports. The hash keeps the workspace's id from strangers. */
const cookiePrefixOf = ({ id }: Workspace) => `keepboth-${hashOf(id).slice(0, 8)}`;

/** The cookie of a session that release 0.1 stored. Its signature tells which workspace it belongs to. */
const plainCookie = "keepboth.session_token=";

async function createAuth(db: Db, workspace: Workspace, publicUrl: string | undefined) {
  const { betterAuth } = await import("better-auth");
  return betterAuth({
    secret: workspace.secret,
    baseURL: publicUrl ?? "http://localhost",
    database: { db: db.sql, type: db.dialect.name },
    user: { modelName: "users" },
    account: { modelName: "accounts" },
    verification: { modelName: "verifications" },
    session: { modelName: "sessions", expiresIn: 30 * day, updateAge: day },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: limits.minPasswordCharacters,
      // It counts UTF-16 units, and our limit is in characters.
      maxPasswordLength: limits.passwordCharacters * 2,
    },
    databaseHooks: {
      session: { create: { before: async ({ userId }) => (await findPerson(db, { id: userId }))?.active === true } },
    },
    advanced: {
      cookiePrefix: cookiePrefixOf(workspace),
      useSecureCookies: publicUrl?.startsWith("https:") ?? false,
      ipAddress: { disableIpTracking: true },
      // Our migrations own the schema, and the check objects to `users.role`, which only we write.
      database: { validateSchema: false },
    },
    // Its log lines hold email addresses.
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

type Api = Awaited<ReturnType<typeof createAuth>>["api"];

/** `Set-Cookie` values for the answer. */
export type Cookies = string[];

export type WithHooks = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Browser sessions, kept by better-auth. None of its HTTP routes are served: ours call it. */
export class Sessions {
  private readonly idsByCookie = new Map<string, string>();
  private auth: ReturnType<typeof createAuth> | undefined;

  constructor(
    private readonly db: Db,
    private readonly workspace: Workspace,
    private readonly publicUrl: string | undefined,
    /** Runs each call to better-auth, which needs async hooks. */
    private readonly withHooks: WithHooks = (work) => work(),
  ) {}

  /**
   * The session that a request's cookie names. It may have ended, so look it up. What a cookie names never changes, and
   * better-auth takes longer over it than most requests do, so the answer is kept.
   */
  async idOf(sent: Headers): Promise<string | undefined> {
    const cookie = sent.get("cookie");
    if (!cookie) return undefined;
    const key = hashOf(cookie);
    const known = this.idsByCookie.get(key);
    if (known) return known;
    const headers = this.withOwnCookie(sent);
    const id = (await this.call((api) => api.getSession({ headers, query: { disableRefresh: true } })))?.session.id;
    if (this.idsByCookie.size >= mostCookiesKept) this.idsByCookie.clear();
    if (id) this.idsByCookie.set(key, id);
    return id;
  }

  /** Extends a session that is in use. */
  async renew(sent: Headers): Promise<Cookies> {
    const headers = this.withOwnCookie(sent);
    return (await this.cookies((api) => api.getSession({ headers, returnHeaders: true }))) ?? [];
  }

  /** Undefined for a wrong email or password, and for a deactivated person. */
  signIn({ email, password }: SignInRequest): Promise<Cookies | undefined> {
    return this.cookies((api) => api.signInEmail({ body: { email, password }, returnHeaders: true }));
  }

  async signOut(sent: Headers): Promise<Cookies> {
    const headers = this.withOwnCookie(sent);
    return (await this.cookies((api) => api.signOut({ headers, returnHeaders: true }))) ?? [];
  }

  /** Undefined when the current password is wrong. */
  changePassword(sent: Headers, request: PasswordRequest): Promise<Cookies | undefined> {
    const headers = this.withOwnCookie(sent);
    const body = {
      currentPassword: request.current_password,
      newPassword: request.new_password,
      revokeOtherSessions: true,
    };
    return this.cookies((api) => api.changePassword({ headers, body, returnHeaders: true }));
  }

  /** A new cookie does not replace one of the plain name, whose session would come back at the next sign-out. */
  async endPlainSession(sent: Headers) {
    const cookie = sent.get("cookie") ?? "";
    if (cookie.includes(plainCookie) && !cookie.includes(this.ownCookie)) await this.signOut(sent);
  }

  private get ownCookie() {
    return `${cookiePrefixOf(this.workspace)}.session_token=`;
  }

  private withOwnCookie(headers: Headers): Headers {
    const cookie = headers.get("cookie") ?? "";
    if (cookie.includes(this.ownCookie)) return headers;
    return new Headers({ cookie: cookie.replace(plainCookie, this.ownCookie) });
  }

  private async cookies(request: (api: Api) => Promise<{ headers: Headers }>) {
    return (await this.call(request))?.headers.getSetCookie();
  }

  /** Undefined when better-auth refuses. It is loaded on first use, which local mode and tokens never reach. */
  private async call<Result>(request: (api: Api) => Promise<Result>): Promise<Result | undefined> {
    try {
      return await this.withHooks(async () => {
        this.auth ??= createAuth(this.db, this.workspace, this.publicUrl);
        return request((await this.auth).api);
      });
    } catch (error) {
      if (!(error instanceof Error && "statusCode" in error)) throw error;
      if (Number(error.statusCode) < 500) return undefined;
      // It reports a failed query as a bare 500.
      throw retryLater("unavailable", "Your session could not be checked. Try again shortly.", 2);
    }
  }
}
