import { findPage, findPageHash } from "@/db/queries/publications";
import { parsePositiveInteger } from "@/lib/contract/collections";
import { pageAround } from "@/lib/publishing/page-shell";
import type { OpenHandler } from "../exchange";
import { isUnchanged } from "../preconditions";
import { notModified, reply } from "../reply";
import { pageHeaders } from "../security-headers";

/** Caches may keep the page but must ask each time, so that withdrawing takes effect at once. */
const publicCache = "public, no-cache";

const html = (page: string, headers: Record<string, string>, status?: number) =>
  reply(
    "text/html; charset=utf-8",
    page,
    { ...pageHeaders("default-src 'none'", "style-src 'self'"), ...headers },
    status,
  );

const notPublished = pageAround(
  "Not published",
  "<h1>Nothing is published here</h1><p>The article may have been withdrawn. Ask whoever sent you the link.</p>",
);

export const getPublicPage: OpenHandler = async ({ request, params, runtime: { database } }) => {
  const id = parsePositiveInteger(params.id) ?? 0;
  const ifNoneMatch = request.headers.get("if-none-match");
  const hash = ifNoneMatch && (await findPageHash(database, id));
  if (hash && isUnchanged(ifNoneMatch, `"${hash}"`)) return notModified(`"${hash}"`, publicCache);
  const found = await findPage(database, id);
  if (!found?.page) return html(notPublished, { "cache-control": "no-store" }, 404);
  return html(found.page, { etag: `"${found.page_hash}"`, "cache-control": publicCache });
};
