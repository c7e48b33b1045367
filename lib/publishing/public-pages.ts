import type { Database } from "@/db/database";
import { findHead } from "@/db/queries/items";
import { fillPage, findPage, findPageHash } from "@/db/queries/publications";
import { findRevision } from "@/db/queries/revisions";
import { earlierLinks } from "@/lib/links/written";
import type { Workers } from "@/lib/workers/workers";
import { type Destinations, pageDestinations, resolveForPublic } from "./destinations";
import { withHash } from "./publication";

/** The stored pages of published articles. One is cleared when the renderer changes, or a page that it may link to comes or goes. */
export class PublicPages {
  private readonly rendering = new Map<number, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
  ) {}

  /** Of the stored page, without reading it. */
  hashOf(articleId: number) {
    return findPageHash(this.database, articleId);
  }

  /** Undefined when the article is not published. */
  async read(articleId: number): Promise<{ page: string; page_hash: string } | undefined> {
    const { version, page, page_hash, file_links } = (await findPage(this.database, articleId)) ?? {};
    if (!version) return undefined;
    if (page && page_hash) return { page, page_hash };
    // However many strangers ask at once, it is rendered once.
    if (!this.rendering.has(articleId)) {
      const work = this.renderAgain(articleId, version, JSON.parse(file_links ?? "{}")).finally(() =>
        this.rendering.delete(articleId),
      );
      this.rendering.set(articleId, work);
    }
    await this.rendering.get(articleId);
    return this.read(articleId);
  }

  /** `files` are those that were pinned. Only publishing again changes them. */
  private async renderAgain(id: number, version: number, files: Destinations) {
    const { database, workers } = this;
    const ref = { collection: "articles", id } as const;
    const [head, revision] = [await findHead(database, ref, null), await findRevision(database, ref, version)];
    if (!head || !revision) throw new Error("A published version is missing from its article's history.");
    const { links } = await earlierLinks(database, workers, { ...head, ...ref }, revision);
    const pages = await pageDestinations(database, await resolveForPublic(database, head, links));
    const page = withHash(await workers.renderPage({ ...revision, destinations: { ...pages, ...files } }));
    const file_links = links.length > 0 ? JSON.stringify(files) : null;
    await database.write((tx) => fillPage(tx, id, version, { ...page, file_links }));
  }
}
