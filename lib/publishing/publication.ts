import { hash } from "node:crypto";
import type { Db, Tx } from "@/db/dialect";
import { insertChange } from "@/db/queries/changes";
import { type ItemHead, lockItemAt } from "@/db/queries/items";
import {
  clearPublication,
  expireLinkingPages,
  findPublication,
  listPublications,
  type PublicationRow,
  upsertPublication,
} from "@/db/queries/publications";
import { pinFiles } from "@/db/queries/published-files";
import type { Caller } from "@/lib/access/caller";
import { overseesPublicPages } from "@/lib/access/policy";
import { checkpointFor } from "@/lib/content/live/checkpoint";
import { outsideTrash, permittedHead, readableItem } from "@/lib/content/permitted";
import { staleRefusal, staleSetting } from "@/lib/content/refusals";
import { type BaseVersions, tagsAdmit } from "@/lib/content/writing/precondition";
import { commitSetting, type Writer } from "@/lib/content/writing/receipts";
import { etagOf, type ItemRef } from "@/lib/contract/collections";
import type { PageQuery } from "@/lib/contract/fields";
import { liveTimes } from "@/lib/contract/limits";
import { toPage } from "@/lib/contract/page";
import type { Publication } from "@/lib/contract/sharing";
import { currentLinks } from "@/lib/links/written";
import { type Need, needsOf } from "@/lib/markdown/page-needs";
import type { Workers } from "@/lib/workers/workers";
import { fileDestinations, filesAmong, pageDestinations, resolveForPublic } from "./destinations";

function describePublication(articleId: number, row: PublicationRow): Publication {
  const { version, published_at, published_by } = row;
  return {
    published: version && published_at ? { version, path: `/p/${articleId}`, published_at, published_by } : null,
    taken_down: row.taken_down === 1,
    etag: etagOf(row.publication_version, "p"),
  };
}

/** The hash ends in what the page needs, so that a 304 can carry the page's policy without reading the page. */
export const withHash = (page: string) => ({
  page,
  page_hash: [hash("sha256", page, "base64url").slice(0, 22), ...needsOf(page)].join("."),
});

export const needsInHash = (pageHash: string) => pageHash.split(".").slice(1) as Need[];

const announce = (tx: Tx, by: Caller, article: ItemHead, action: "published" | "withdrawn") =>
  insertChange(tx, { ...article, state: "live" }, { action, by });

const publicationOf = async (db: Db, id: number) => describePublication(id, await findPublication(db, id));

export async function getPublication(db: Db, caller: Caller, ref: ItemRef) {
  await permittedHead(db, caller, ref, "read-publication");
  return publicationOf(db, ref.id);
}

export async function getPublicPages(db: Db, caller: Caller, page: PageQuery) {
  const rows = await listPublications(db, overseesPublicPages(caller) ? null : caller.userId, page);
  return toPage(
    rows,
    page.limit,
    (row) => row.id,
    (row) => ({ id: row.id, title: row.title, ...describePublication(row.id, row) }),
  );
}

/** Returns the publication's version, for the guard in the SQL. */
async function checkTags(db: Db, caller: Caller, { id }: ItemRef, ifMatch: BaseVersions | undefined) {
  const row = await findPublication(db, id);
  if (!tagsAdmit(caller, ifMatch, row.publication_version)) throw staleSetting(describePublication(id, row));
  return row.publication_version;
}

/** `version` is the article's, and `ifMatch` its publication's. */
interface Seen {
  version: number;
  ifMatch?: BaseVersions;
}

async function publishable(db: Db, caller: Caller, ref: ItemRef, { version, ifMatch }: Seen) {
  await permittedHead(db, caller, ref, "publish");
  const baseVersion = await checkTags(db, caller, ref, ifMatch);
  const current = await readableItem(db, caller, ref);
  if (current.version === version) return { article: outsideTrash(ref, current), baseVersion };
  const cause = `This is at version ${current.version}, so nothing was published. Read \`current\`, then resend with \`current_version\`.`;
  throw staleRefusal({ kind: "stale", current }, "conflict", cause);
}

/** Stores the finished page, so that anonymous readers cost one row and no rendering. */
export async function publishArticle(writer: Writer, workers: Workers, ref: ItemRef, seen: Seen) {
  const { database, caller } = writer;
  // Text that is older than what people see is refused. A new checkpoint is not, or typing would starve publishing.
  await checkpointFor(database, caller, ref, liveTimes.checkpointPause);
  const source = { ...(await publishable(database, caller, ref, seen)).article, ...ref };
  const links = await resolveForPublic(database, source, await currentLinks(database, workers, source));
  const files = fileDestinations(ref.id, links);
  const page = await workers.renderPage({
    ...source,
    destinations: { ...(await pageDestinations(database, links)), ...files },
  });
  return commitSetting(writer, async (tx) => {
    // Checked again, since someone may have saved while the page was rendered, and whenever a guard refuses.
    for (;;) {
      const { article, baseVersion } = await publishable(tx, caller, ref, seen);
      const pinned = {
        version: article.version,
        published_at: new Date().toISOString(),
        published_by: caller.name,
        file_links: links.length > 0 ? JSON.stringify(files) : null,
        ...withHash(page),
      };
      const wasPublished = (await findPublication(tx, article.id)).version !== null;
      if ((await lockItemAt(tx, article)) && (await upsertPublication(tx, article.key, baseVersion, pinned))) {
        await pinFiles(tx, article.key, filesAmong(links));
        if (!wasPublished) await expireLinkingPages(tx, article.id);
        await announce(tx, caller, article, "published");
        return publicationOf(tx, article.id);
      }
    }
  });
}

export const withdrawArticle = (writer: Writer, ref: ItemRef, ifMatch: BaseVersions) =>
  commitSetting(writer, async (tx) => {
    const article = await permittedHead(tx, writer.caller, ref, "withdraw");
    const seen = await checkTags(tx, writer.caller, ref, ifMatch);
    const isWithdrawn = await clearPublication(tx, article.id, "withdrawn", ifMatch === "any" ? undefined : seen);
    if (isWithdrawn) await announce(tx, writer.caller, article, "withdrawn");
    // Either there was nothing to withdraw, or the guard refused.
    else await checkTags(tx, writer.caller, ref, ifMatch);
    return publicationOf(tx, article.id);
  });
