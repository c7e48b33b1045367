import { clientAddress } from "@/lib/access/network";
import * as accounts from "@/lib/access/sign-in";
import type { Session } from "@/lib/contract/accounts";
import type { OpenContext } from "../context";
import { handle } from "../handle";

/** Only someone whom the kernel vouches for may do without the code. */
const needsCode = ({ mode, caller, connection }: OpenContext) =>
  mode !== "team" && !(caller && connection.peerUser === "own");

const browserOf = ({ connection, request: { headers }, services }: OpenContext): accounts.Browser => ({
  address: clientAddress(connection.peer, headers, services.settings.trustedProxies),
  headers,
});

function presentSession(context: OpenContext, { user, cookies }: accounts.SignedIn): Session {
  const { mode, services, set } = context;
  set.cookies = cookies;
  return {
    mode: user ? "team" : mode,
    user: user ?? null,
    workspace: user || mode === "local" ? services.workspaceId : null,
    needs_code: !user && needsCode(context),
  };
}

export const getSession = handle("GET /session", async (context) => {
  const { services, caller } = context;
  const session = presentSession(context, await accounts.resumeSession(services, browserOf(context), caller));
  return { ...session, token: caller?.tokenName ? { name: caller.tokenName, scope: caller.scope } : undefined };
});

export const signIn = handle("POST /session", async (context) =>
  presentSession(context, await accounts.signIn(context.services, browserOf(context), context.body)),
);

export const signOut = handle("DELETE /session", async (context) => {
  const cookies = await context.services.sessions.signOut(context.request.headers);
  return presentSession(context, { user: undefined, cookies });
});

export const changePassword = handle("PUT /session/password", async (context) => {
  const { services, caller, body } = context;
  return presentSession(context, await accounts.changePassword(services, browserOf(context), caller, body));
});

export const createFirstAccount = handle("POST /people", async (context) => {
  const { services, body } = context;
  const signedIn = await accounts.createFirstAccount(services, browserOf(context), body, needsCode(context));
  return presentSession(context, signedIn);
});

export const redeemInvitation = handle("POST /links/redeem", async (context) =>
  presentSession(context, await accounts.signInByInvitation(context.services, browserOf(context), context.body)),
);
