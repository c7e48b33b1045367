import * as invitations from "@/lib/access/invitations";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";
import { ownOrigin } from "../request/own-origin";

export const listInvitations = handle("GET /links", async ({ database, caller }) =>
  onlyPage(await invitations.getInvitations(database, caller)),
);

export const createInvitation = handle("POST /links", async (context) => {
  const { database, caller, body, set } = context;
  const { invitation, secret } = await invitations.createInvitation(database, caller, body);
  set.headers = { "cache-control": "no-store" };
  // In the fragment, the secret reaches no log and no Referer.
  return { ...invitation, url: `${ownOrigin(context)}/join#${secret}` };
});

export const revokeInvitation = handle("DELETE /links/{id}", async ({ database, caller, params }) => {
  await invitations.revokeInvitation(database, caller, params.id);
  return { deleted: true } as const;
});

export const inspectInvitation = handle("POST /links/inspect", ({ database, body }) =>
  invitations.inspectInvitation(database, body.secret),
);
