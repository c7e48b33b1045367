import { findPageHash } from "@/db/queries/publications";
import { parsePositiveInteger } from "@/lib/contract/collections";
import { pageAround } from "@/lib/publishing/page-shell";
import type { OpenHandler } from "../exchange";
import { isUnchanged } from "../preconditions";
import { notModified, plainPage } from "../reply";
import { plainPageHeaders } from "../security-headers";

/** Caches may keep the page but must ask each time, so that withdrawing takes effect at once. */
const publicCache = { "cache-control": "public, no-cache" };

const notPublished = pageAround(
  "Not published",
  "<h1>Nothing is published here</h1><p>The article may have been withdrawn. Ask whoever sent you the link.</p>",
);

export const getPublicPage: OpenHandler = async ({ request, params, runtime }) => {
  const id = parsePositiveInteger(params.id) ?? 0;
  const ifNoneMatch = request.headers.get("if-none-match");
  const hash = ifNoneMatch && (await findPageHash(runtime.database, id));
  // A browser applies the headers of a 304 to the page that it has kept.
  if (hash && isUnchanged(ifNoneMatch, `"${hash}"`)) {
    return notModified(`"${hash}"`, { ...plainPageHeaders, ...publicCache });
  }
  const found = await runtime.publicPages.read(id);
  if (!found) return plainPage(notPublished, { "cache-control": "no-store" }, 404);
  return plainPage(found.page, { etag: `"${found.page_hash}"`, ...publicCache });
};
