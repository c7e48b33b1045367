import type { Db } from "@/db/dialect";
import { anyMember } from "@/db/paths/scope";
import { findPublication } from "@/db/queries/publications";
import { type ResolvedLink, staysPrivate } from "@/lib/contract/links";
import { publicFileUrl } from "@/lib/files/urls";
import type { Linking } from "@/lib/links/resolve";
import { resolveFrom } from "@/lib/links/resolve-in-steps";
import { isPublicPage } from "@/lib/links/spelling";
import { type Destination, linkKey } from "@/lib/markdown/destinations";

// Where a public page's links lead. What has no destination is shown as plain text.

export type Destinations = Record<string, Destination>;

/** As the article's own readers see them. A private file goes along only if it is attached to this very article. */
export async function resolveForPublic(db: Db, article: Linking["source"] & { id: number }, links: Linking["links"]) {
  const userId = article.visibility === "team" ? anyMember : article.owner_id;
  return (await resolveFrom(db, { userId }, article, links)).filter((link) => !staysPrivate(link, article.id));
}

export const filesAmong = (links: ResolvedLink[]) =>
  links.flatMap(({ to, ...link }) => (to?.kind === "file" ? [{ ...to, key: linkKey(link) }] : []));

export const fileDestinations = (articleId: number, links: ResolvedLink[]): Destinations =>
  Object.fromEntries(
    filesAmong(links).map(({ key, path, version, type }) => [
      key,
      { kind: "file", type, href: publicFileUrl(articleId, path, version) },
    ]),
  );

/** Only other public pages. */
export async function pageDestinations(db: Db, links: ResolvedLink[]): Promise<Destinations> {
  const destinations: Destinations = {};
  for (const { to, ...link } of links) {
    if (isPublicPage(link)) destinations[linkKey(link)] = { kind: "page", href: link.target };
    else if (to?.kind === "item" && to.collection === "articles" && (await findPublication(db, to.id)).version) {
      destinations[linkKey(link)] = { kind: "page", href: `/p/${to.id}` };
    }
  }
  return destinations;
}
