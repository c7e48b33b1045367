import type { Database } from "@/db/database";
import { deleteInvitations } from "@/db/queries/invitations";
import { findPerson } from "@/db/queries/users";
import type {
  FirstAccountRequest,
  PasswordRequest,
  Person,
  RedeemRequest,
  SignInRequest,
} from "@/lib/contract/accounts";
import { challenge, invalidField, Refusal } from "@/lib/contract/refusal";
import type { Caller } from "./caller";
import { redeemInvitation } from "./invitations";
import { addFirstPerson, personWithId } from "./people";
import { signedInUser } from "./permissions";
import type { RateLimits } from "./rate-limits";
import { isSameCode } from "./secrets";
import type { Cookies, Sessions } from "./sessions";

interface Services {
  database: Database;
  sessions: Sessions;
  rateLimits: RateLimits;
  setupCode: string;
}

/** Where a request comes from: the address that its guesses count against, and the headers that hold its cookies. */
export interface Browser {
  address: string;
  headers: Headers;
}

export interface SignedIn {
  user: Person | undefined;
  cookies: Cookies;
}

async function signedIn(services: Services, { headers }: Browser, email: string, cookies?: Cookies): Promise<SignedIn> {
  if (!cookies) throw challenge("That email and password do not match an active account.");
  await services.sessions.endPlainSession(headers);
  return { user: await findPerson(services.database, { email }), cookies };
}

/** For someone who has just chosen this password, which is therefore no guess. */
const welcome = async (services: Services, browser: Browser, credentials: SignInRequest) =>
  signedIn(services, browser, credentials.email, await services.sessions.signIn(credentials));

export async function signIn(services: Services, browser: Browser, credentials: SignInRequest) {
  const { email } = credentials;
  const cookies = await services.rateLimits.guess(browser.address, email, () => services.sessions.signIn(credentials));
  return signedIn(services, browser, email, cookies);
}

/** Who the caller is. A session that is asked about is in use, so it is extended. */
export const resumeSession = async (services: Services, { headers }: Browser, caller?: Caller): Promise<SignedIn> => ({
  user: caller?.userId ? await findPerson(services.database, { id: caller.userId }) : undefined,
  cookies: caller?.via === "session" ? await services.sessions.renew(headers) : [],
});

export async function changePassword(services: Services, browser: Browser, caller: Caller, request: PasswordRequest) {
  const { database, sessions, rateLimits } = services;
  const id = signedInUser(caller);
  const cookies = await rateLimits.guess(browser.address, id, () => sessions.changePassword(browser.headers, request));
  if (!cookies) throw invalidField("current_password", "is not your password");
  const user = await personWithId(database, id);
  // An unused reset link would undo the change.
  await database.write((tx) => deleteInvitations(tx, { email: user.email }));
  return { user, cookies };
}

export async function createFirstAccount(
  services: Services,
  browser: Browser,
  { code = "", ...first }: FirstAccountRequest,
  needsCode: boolean,
) {
  const check = async () => isSameCode(code, services.setupCode) || undefined;
  if (needsCode && !(await services.rateLimits.guess(browser.address, "set-up", check))) {
    const errors = [{ field: "code", message: "must be the one-time code from the server's log" }];
    throw new Refusal("forbidden", "The first account needs the one-time code from the server's log, as `code`.", {
      members: { errors },
    });
  }
  await addFirstPerson(services.database, first);
  return welcome(services, browser, first);
}

export async function signInByInvitation(services: Services, browser: Browser, request: RedeemRequest) {
  const { email } = await redeemInvitation(services.database, request);
  return welcome(services, browser, { email, password: request.password });
}
