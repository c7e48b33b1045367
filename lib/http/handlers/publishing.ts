import { replaySetting } from "@/lib/content/writing/replay";
import type { Publication } from "@/lib/contract/sharing";
import { pageAround, withOrigin } from "@/lib/markdown/page-shell";
import * as publication from "@/lib/publishing/publication";
import { handle } from "../handle";
import { isUnchanged } from "../request/preconditions";
import { notModified, plainPage } from "../response/reply";
import { plainPageHeaders } from "../response/security-headers";

export const listPublicPages = handle("GET /publications", ({ database, caller, query }) =>
  publication.getPublicPages(database, caller, query),
);

export const getPublication = handle("GET /articles/{id}/publication", ({ database, caller, ref }) =>
  publication.getPublication(database, caller, ref),
);

export const publishArticle = handle(
  "PUT /articles/{id}/publication",
  ({ services, writer, ref, ifMatch, body }) =>
    publication.publishArticle(writer, services.workers, ref, { ifMatch, version: body.version }),
  ({ database, caller, ref }, receipt) => replaySetting<Publication>(database, caller, ref, receipt),
);

export const withdrawArticle = handle(
  "DELETE /articles/{id}/publication",
  ({ writer, ref, ifMatch }) => publication.withdrawArticle(writer, ref, ifMatch),
  // It tells nothing of the article, which an admin can no longer see once its page is down.
  async (_, { answer }) => answer as Publication,
);

/** Caches may keep the page but must ask each time, so that withdrawing takes effect at once. */
const publicCache = { "cache-control": "public, no-cache" };

const notPublished = pageAround(
  "Not published",
  "<h1>Nothing is published here</h1><p>The article may have been withdrawn. Ask whoever sent you the link.</p>",
);

const headersOf = (pageHash: string) => ({ ...plainPageHeaders(publication.needsInHash(pageHash)), ...publicCache });

export const getPublicPage = handle("GET /p/{id}", async ({ request, services, params: { id } }) => {
  const { publicPages, settings } = services;
  const ifNoneMatch = request.headers.get("if-none-match");
  const hash = ifNoneMatch && (await publicPages.hashOf(id));
  // A browser applies the headers of a 304 to the page that it has kept.
  if (hash && isUnchanged(ifNoneMatch, `"${hash}"`)) return notModified(`"${hash}"`, headersOf(hash));
  const found = await publicPages.read(id);
  if (!found) return plainPage(notPublished, { "cache-control": "no-store" }, 404);
  const page = withOrigin(found.page, settings.publicUrl ?? `http://${request.headers.get("host")}`);
  return plainPage(page, { etag: `"${found.page_hash}"`, ...headersOf(found.page_hash) });
});
