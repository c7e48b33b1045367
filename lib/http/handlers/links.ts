import { getBacklinks } from "@/lib/links/backlinks";
import { linksFollower } from "@/lib/links/follower";
import { findBrokenLinks, getLinks, resolveUnsaved } from "@/lib/links/item-links";
import { handle } from "../handle";

export const listLinks = handle("GET /{collection}/{id}/links", ({ services, database, caller, ref, query }) =>
  getLinks(database, services.workers, caller, ref, query.version),
);

export const resolveLinks = handle("POST /{collection}/{id}/links", ({ services, database, caller, ref, body }) =>
  resolveUnsaved(database, services.workers, caller, ref, body.links),
);

export const listBacklinks = handle(
  "GET /{collection}/{id}/backlinks",
  async ({ services, database, caller, ref, query }) => {
    await services.followers.catchUp(linksFollower);
    return getBacklinks(database, caller, ref, query);
  },
);

export const listBrokenLinks = handle("POST /broken-links", async ({ services, database, caller, body }) => {
  await services.followers.catchUp(linksFollower);
  return { items: await findBrokenLinks(database, services.workers, caller, body.items) };
});
