import * as invitations from "@/lib/access/invitations";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";

export const listInvitations = handle("GET /links", async ({ database, caller }) =>
  onlyPage(await invitations.getInvitations(database, caller)),
);

export const createInvitation = handle("POST /links", async ({ request, services, database, caller, body, set }) => {
  const { invitation, secret } = await invitations.createInvitation(database, caller, body);
  const origin =
    services.settings.publicUrl ?? request.headers.get("origin") ?? `http://${request.headers.get("host")}`;
  set.headers = { "cache-control": "no-store" };
  // In the fragment, the secret reaches no log and no Referer.
  return { ...invitation, url: `${origin}/join#${secret}` };
});

export const revokeInvitation = handle("DELETE /links/{id}", async ({ database, caller, params }) => {
  await invitations.revokeInvitation(database, caller, params.id);
  return { deleted: true } as const;
});

export const inspectInvitation = handle("POST /links/inspect", ({ database, body }) =>
  invitations.inspectInvitation(database, body.secret),
);
