import { deleteLinks } from "@/db/queries/links";
import { findPerson } from "@/db/queries/users";
import { inspectLink, redeemLink } from "@/lib/access/links";
import { clientAddress } from "@/lib/access/network";
import { addFirstPerson, personWithId, signUpClosed } from "@/lib/access/people";
import { isSameCode } from "@/lib/access/secrets";
import type { Cookies } from "@/lib/access/sessions";
import {
  firstAccountRequest,
  inspectLinkRequest,
  type Person,
  passwordRequest,
  redeemLinkRequest,
  type Session,
  type SignInRequest,
  signInRequest,
} from "@/lib/contract/accounts";
import { invalidField, Refusal } from "@/lib/contract/refusal";
import { challenge } from "../admission";
import { bodyOf, type Handler, type OpenExchange, type OpenHandler } from "../exchange";
import { json, type Reply } from "../reply";
import { signedInUser } from "./requirements";

/** Only someone whom the kernel vouches for may do without the code. */
const needsCode = ({ mode, caller, connection }: OpenExchange) =>
  mode !== "team" && !(caller && connection.peerUser === "own");

function sessionReply(exchange: OpenExchange, user: Person | undefined, cookies: Cookies): Reply {
  const { mode, runtime } = exchange;
  const session: Session = {
    mode: user ? "team" : mode,
    user: user ?? null,
    workspace: user || mode === "local" ? runtime.workspaceId : null,
    needs_code: !user && needsCode(exchange),
  };
  return { ...json(session), cookies };
}

function guess<Result>(exchange: OpenExchange, account: string, check: () => Promise<Result | undefined>) {
  const { connection, request, runtime } = exchange;
  const address = clientAddress(connection.peer, request.headers, runtime.settings.trustedProxies);
  return runtime.rateLimits.guess(address, account, check);
}

async function signedIn(exchange: OpenExchange, email: string, cookies: Cookies | undefined) {
  if (!cookies) throw challenge("That email and password do not match an active account.");
  await exchange.runtime.sessions.endPlainSession(exchange.request.headers);
  return sessionReply(exchange, await findPerson(exchange.runtime.database, { email }), cookies);
}

/** For someone who has just chosen this password. */
const welcome = async (exchange: OpenExchange, credentials: SignInRequest) =>
  signedIn(exchange, credentials.email, await exchange.runtime.sessions.signIn(credentials));

export const getSession: OpenHandler = async (exchange) => {
  const { caller, runtime, request } = exchange;
  const user = caller?.userId ? await findPerson(runtime.database, { id: caller.userId }) : undefined;
  return sessionReply(exchange, user, caller?.via === "session" ? await runtime.sessions.renew(request.headers) : []);
};

export const signIn: OpenHandler = async (exchange) => {
  const credentials = await bodyOf(exchange, signInRequest);
  const cookies = await guess(exchange, credentials.email, () => exchange.runtime.sessions.signIn(credentials));
  return signedIn(exchange, credentials.email, cookies);
};

export const signOut: OpenHandler = async (exchange) =>
  sessionReply(exchange, undefined, await exchange.runtime.sessions.signOut(exchange.request.headers));

export const putPassword: Handler = async (exchange) => {
  const { runtime, request } = exchange;
  const id = signedInUser(exchange);
  const passwords = await bodyOf(exchange, passwordRequest);
  const cookies = await guess(exchange, id, () => runtime.sessions.changePassword(request.headers, passwords));
  if (!cookies) throw invalidField("current_password", "is not your password");
  const person = await personWithId(runtime.database, id);
  // An unused reset link would undo the change.
  await runtime.database.write((tx) => deleteLinks(tx, { email: person.email }));
  return sessionReply(exchange, person, cookies);
};

export const postFirstAccount: OpenHandler = async (exchange) => {
  const { mode, runtime } = exchange;
  if (mode === "team") throw signUpClosed();
  const { code = "", ...first } = await bodyOf(exchange, firstAccountRequest);
  if (
    needsCode(exchange) &&
    !(await guess(exchange, "set-up", async () => isSameCode(code, runtime.setupCode) || undefined))
  ) {
    const errors = [{ field: "code", message: "must be the one-time code from the server's log" }];
    throw new Refusal("forbidden", "The first account needs the one-time code from the server's log, as `code`.", {
      members: { errors },
    });
  }
  await addFirstPerson(runtime.database, first);
  return { ...(await welcome(exchange, first)), status: 201 };
};

export const postInspectLink: OpenHandler = async (exchange) =>
  json(await inspectLink(exchange.runtime.database, (await bodyOf(exchange, inspectLinkRequest)).secret));

export const postRedeemLink: OpenHandler = async (exchange) => {
  const request = await bodyOf(exchange, redeemLinkRequest);
  const { email } = await redeemLink(exchange.runtime.database, request);
  return welcome(exchange, { email, password: request.password });
};
