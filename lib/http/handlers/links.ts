import * as links from "@/lib/access/links";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";

export const listLinks = handle("GET /links", async ({ database, caller }) =>
  onlyPage(await links.getLinks(database, caller)),
);

export const createLink = handle("POST /links", async ({ request, services, database, caller, body, set }) => {
  const { link, secret } = await links.createLink(database, caller, body);
  const origin =
    services.settings.publicUrl ?? request.headers.get("origin") ?? `http://${request.headers.get("host")}`;
  set.headers = { "cache-control": "no-store" };
  // In the fragment, the secret reaches no log and no Referer.
  return { ...link, url: `${origin}/join#${secret}` };
});

export const revokeLink = handle("DELETE /links/{id}", async ({ database, caller, params }) => {
  await links.revokeLink(database, caller, params.id);
  return { deleted: true } as const;
});

export const inspectLink = handle("POST /links/inspect", ({ database, body }) =>
  links.inspectLink(database, body.secret),
);
