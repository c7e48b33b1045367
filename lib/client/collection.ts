import { type Collection, etagOf } from "../contract/collections";
import type { Visitor } from "../contract/feed";
import type { ImportAnswer, ImportRequest } from "../contract/imports";
import type {
  Changes,
  CreateRequest,
  Item,
  ItemSummary,
  MergeRequest,
  SaveRequest,
  Version,
  VersionSummary,
} from "../contract/items";
import type { Publication, PublicPage, Sharing, SharingRequest } from "../contract/sharing";
import { ConflictError } from "./errors";
import { type Listing, listing, type PageOptions } from "./paging";
import type { Call, CallOptions, Transport, WriteOptions } from "./transport";
import { conflictDelay, sleep } from "./waiting";

/** The version that a write starts from. Any item that you read is one. */
export type Base = Pick<Item, "id" | "version" | "etag">;

export interface UpdateOptions extends CallOptions {
  /** How often to apply the edit before giving up with the last ConflictError. The default is 100. */
  attempts?: number;
}

const guardedBy = ({ etag }: { etag: string }) => ({ "if-match": etag });

export class CollectionClient {
  constructor(
    protected readonly transport: Transport,
    readonly collection: Collection,
  ) {}

  list(options: PageOptions & { trashed?: boolean } = {}): Listing<ItemSummary> {
    return listing(this.transport, `/${this.collection}`, options, { trashed: options.trashed });
  }

  get(id: number, options?: CallOptions): Promise<Item> {
    return this.item({ path: this.path(id), ...options });
  }

  create(json: CreateRequest, options?: WriteOptions): Promise<Item> {
    return this.item({ method: "POST", path: `/${this.collection}`, json, ...options });
  }

  /** Writes once, from `base`. Throws ConflictError if the item has changed since. */
  save(base: Base, { title, body, undoes }: SaveRequest, options?: WriteOptions): Promise<Item> {
    const guard: Partial<Call> =
      this.collection === "documents"
        ? { method: "PUT", headers: guardedBy(base), json: { title, body, undoes } }
        : { method: "PATCH", json: { title, body, undoes, version: base.version } };
    return this.item({ path: this.path(base.id), ...guard, ...options });
  }

  /** Reads the item and saves what `edit` returns, applying `edit` again whenever someone else saved first. */
  async update(
    id: number,
    edit: (item: Item) => Changes | Promise<Changes>,
    { attempts = 100, signal }: UpdateOptions = {},
  ): Promise<Item> {
    let item = await this.get(id, { signal });
    for (let attempt = 1; ; attempt++) {
      const changes = await edit({ ...item });
      const sentAt = Date.now();
      try {
        return await this.save(item, changes, { signal });
      } catch (error) {
        if (!(error instanceof ConflictError) || error.deleted || attempt >= attempts) throw error;
        item = error.current;
      }
      // `current` goes stale during a wait, so each wait is followed by two tries: the second has a fresh version.
      if (attempt % 2 === 0) await sleep(conflictDelay(attempt / 2, Date.now() - sentAt), signal);
    }
  }

  /** Merges text that was edited from `base_version` with what is current. Overlaps throw ConflictError. */
  merge(id: number, json: MergeRequest, { dryRun, ...options }: WriteOptions & { dryRun?: boolean } = {}) {
    return this.item({ method: "POST", path: this.path(id, "merge"), query: { dry_run: dryRun }, json, ...options });
  }

  /** Moves the item to the trash, and returns the base that `restore` and `deleteForever` take. */
  async trash(base: Base, options?: WriteOptions): Promise<Base> {
    await this.delete(this.path(base.id), base, options);
    return { id: base.id, version: base.version + 1, etag: etagOf(base.version + 1) };
  }

  /** Takes the item out of the trash, or saves the text of `fromVersion` as a new version. */
  restore(base: Base, { fromVersion, ...options }: WriteOptions & { fromVersion?: number } = {}): Promise<Item> {
    const json = { from_version: fromVersion };
    return this.item({
      method: "POST",
      path: this.path(base.id, "restore"),
      headers: guardedBy(base),
      json,
      ...options,
    });
  }

  /** Erases a trashed item and its history. */
  async deleteForever(base: Base, options?: WriteOptions): Promise<void> {
    await this.delete(this.path(base.id, "forever"), base, options);
  }

  versions(id: number, options: PageOptions = {}): Listing<VersionSummary> {
    return listing(this.transport, this.path(id, "versions"), options);
  }

  version(id: number, version: number, options?: CallOptions): Promise<Version> {
    return this.transport.json<Version>({ path: this.path(id, `versions/${version}`), ...options }, "body");
  }

  /** The item as a Markdown file, whose front matter lets an import merge it back. */
  async export(id: number, options?: CallOptions): Promise<string> {
    return (await this.transport.file({ path: this.path(id, "export"), ...options }, "text/markdown")).text();
  }

  /** Merges an exported file's text back, from what that file held at its last import. Overlaps throw ConflictError. */
  import(id: number, json: ImportRequest, options?: WriteOptions): Promise<ImportAnswer> {
    const call: Call = { method: "POST", path: this.path(id, "import"), json, ...options };
    return this.transport.json<ImportAnswer>(call, "outcome");
  }

  sharing(id: number, options?: CallOptions): Promise<Sharing> {
    return this.transport.json<Sharing>({ path: this.path(id, "sharing"), ...options }, "etag");
  }

  /** `seen` is the sharing that the change starts from. */
  share(id: number, seen: Pick<Sharing, "etag">, json: SharingRequest, options?: WriteOptions): Promise<Sharing> {
    const path = this.path(id, "sharing");
    return this.transport.json<Sharing>({ method: "PUT", path, headers: guardedBy(seen), json, ...options }, "etag");
  }

  /** Who has the item open. */
  visitors(id: number, options?: CallOptions): Promise<Visitor[]> {
    return this.presence({ path: this.path(id, "presence"), ...options });
  }

  /** Says that `editor` (letters, digits and hyphens) has the item open. Repeat it before it lapses. */
  announce(id: number, editor: string, json: { unsaved: boolean }, options?: CallOptions): Promise<Visitor[]> {
    return this.presence({ method: "PUT", path: this.path(id, `presence/${editor}`), json, ...options });
  }

  leave(id: number, editor: string): Promise<Visitor[]> {
    return this.presence({ method: "DELETE", path: this.path(id, `presence/${editor}`), keepalive: true });
  }

  protected path(id: number, below?: string): string {
    return `/${this.collection}/${encodeURIComponent(id)}${below ? `/${below}` : ""}`;
  }

  private item(call: Call): Promise<Item> {
    return this.transport.json<Item>(call, "etag");
  }

  private delete(path: string, base: Base, options?: WriteOptions) {
    const call: Call = { method: "DELETE", path, headers: guardedBy(base), ...options };
    return this.transport.json<{ deleted: true }>(call, "deleted");
  }

  private async presence(call: Call): Promise<Visitor[]> {
    return (await this.transport.json<{ items: Visitor[] }>({ ...call, once: true }, "items")).items;
  }
}

export class ArticlesClient extends CollectionClient {
  constructor(transport: Transport) {
    super(transport, "articles");
  }

  /** The public pages of the articles that you may read; for an admin, all of them. */
  publications(options: PageOptions = {}): Listing<PublicPage> {
    return listing(this.transport, "/publications", options);
  }

  publication(id: number, options?: CallOptions): Promise<Publication> {
    return this.publicationCall(id, { ...options });
  }

  /** Pins `base`, which must be current, at the public page. With `seen`, the publication must be unchanged too. */
  publish(base: Base, { seen, ...options }: WriteOptions & { seen?: Pick<Publication, "etag"> } = {}) {
    const json = { version: base.version };
    return this.publicationCall(base.id, { method: "PUT", headers: seen && guardedBy(seen), json, ...options });
  }

  withdraw(id: number, seen: Pick<Publication, "etag">, options?: WriteOptions): Promise<Publication> {
    return this.publicationCall(id, { method: "DELETE", headers: guardedBy(seen), ...options });
  }

  private publicationCall(id: number, call: Omit<Call, "path">): Promise<Publication> {
    return this.transport.json<Publication>({ ...call, path: this.path(id, "publication") }, "etag");
  }
}
