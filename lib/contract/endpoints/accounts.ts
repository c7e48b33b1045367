import { z } from "zod";
import * as accounts from "../accounts";
import { idInPath, pageOf } from "../fields";
import { handover, handoverRequest, holdings } from "../handovers";
import { deleted } from "../items";
import { problem } from "../problem-details";
import { named } from "../schema-names";
import type { Endpoints } from "./endpoint";

const signsIn = { answer: accounts.session, sends: ["Set-Cookie"] } as const;
const params = z.object({ id: idInPath });

export const accountEndpoints = {
  "GET /session": {
    id: "getSession",
    summary: "See the mode, and who you are",
    permission: "anyone",
    answer: accounts.session,
  },
  "POST /session": {
    id: "signIn",
    summary: "Sign in",
    permission: "anyone",
    body: accounts.signInRequest,
    ...signsIn,
    problems: { unauthenticated: problem },
  },
  "DELETE /session": { id: "signOut", summary: "Sign out", permission: "anyone", answer: accounts.session },
  "PUT /session/password": {
    id: "changePassword",
    summary: "Change your password, and end your other sessions",
    permission: "signed-in",
    body: accounts.passwordRequest,
    ...signsIn,
  },
  "GET /people": {
    id: "listPeople",
    summary: "List people",
    permission: "member",
    answer: named("PersonPage", pageOf(accounts.person)),
  },
  "POST /people": {
    id: "createFirstAccount",
    summary: "Make the first account, which turns on team mode",
    permission: "first-account",
    body: accounts.firstAccountRequest,
    status: 201,
    ...signsIn,
  },
  "PATCH /people/{id}": {
    id: "changePerson",
    summary: "Change a name or a role, or deactivate someone",
    description: "For admins, but anyone may change their own name. Removing the last admin gives 409.",
    permission: "signed-in",
    params,
    body: accounts.personRequest,
    answer: accounts.person,
    problems: { conflict: problem },
  },
  "GET /people/{id}/holdings": {
    id: "getHoldings",
    summary: "Count what someone owns, as an admin",
    permission: "signed-in-admin",
    params,
    answer: holdings,
  },
  "POST /people/{id}/handover": {
    id: "handOver",
    summary: "Give someone's items a new owner, as an admin",
    description: "Only those of a viewer or of someone who is deactivated; anyone else gives 409.",
    permission: "signed-in-admin",
    params,
    body: handoverRequest,
    answer: handover,
    problems: { conflict: problem },
  },
  "GET /handovers": {
    id: "listHandovers",
    summary: "List handovers, newest first, as an admin",
    permission: "signed-in-admin",
    answer: named("HandoverPage", pageOf(handover)),
  },
  "GET /links": {
    id: "listLinks",
    summary: "List unused links, as an admin",
    permission: "signed-in-admin",
    answer: named("LinkPage", pageOf(accounts.invitation)),
  },
  "POST /links": {
    id: "createLink",
    summary: "Make an invitation or a reset link, as an admin",
    permission: "signed-in-admin",
    body: accounts.invitationRequest,
    status: 201,
    answer: accounts.newInvitation,
    problems: { conflict: problem },
  },
  "DELETE /links/{id}": {
    id: "revokeLink",
    summary: "Withdraw a link, as an admin",
    permission: "signed-in-admin",
    params,
    answer: deleted,
  },
  "POST /links/inspect": {
    id: "inspectLink",
    summary: "See what a link is for",
    permission: "anyone",
    body: accounts.inspectRequest,
    answer: accounts.invitation,
    problems: { "not-found": problem },
  },
  "POST /links/redeem": {
    id: "redeemLink",
    summary: "Use a link, and sign in",
    permission: "anyone",
    body: accounts.redeemRequest,
    ...signsIn,
    problems: { "not-found": problem, conflict: problem },
  },
  "GET /tokens": {
    id: "listTokens",
    summary: "List your tokens",
    permission: "signed-in",
    answer: named("TokenPage", pageOf(accounts.token)),
  },
  "POST /tokens": {
    id: "createToken",
    summary: "Make a token",
    permission: "signed-in",
    body: accounts.tokenRequest,
    status: 201,
    answer: accounts.newToken,
  },
  "DELETE /tokens/{id}": {
    id: "revokeToken",
    summary: "Revoke a token",
    permission: "signed-in",
    params,
    answer: deleted,
  },
} as const satisfies Endpoints;
