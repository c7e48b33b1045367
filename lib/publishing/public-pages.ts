import type { Database } from "@/db/database";
import { fillPage, findPage, findPageHash } from "@/db/queries/publications";
import { findRevision } from "@/db/queries/revisions";
import type { Workers } from "@/lib/workers/workers";
import { withHash } from "./publication";

/** The stored pages of published articles. A migration clears them when the renderer changes. */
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
    const { version, page, page_hash } = (await findPage(this.database, articleId)) ?? {};
    if (!version) return undefined;
    if (page && page_hash) return { page, page_hash };
    // However many strangers ask at once, it is rendered once.
    if (!this.rendering.has(articleId)) {
      const work = this.renderAgain(articleId, version).finally(() => this.rendering.delete(articleId));
      this.rendering.set(articleId, work);
    }
    await this.rendering.get(articleId);
    return this.read(articleId);
  }

  private async renderAgain(id: number, version: number) {
    const revision = await findRevision(this.database, { collection: "articles", id }, version);
    if (!revision) throw new Error("A published version is missing from its article's history.");
    const page = withHash(await this.workers.renderPage(revision));
    await this.database.write((tx) => fillPage(tx, id, version, page));
  }
}
