import { type Collection, etagOf } from "../contract/collections";
import type { ImportRequest } from "../contract/imports";
import type { CreateRequest, Item, MergeRequest, SaveRequest } from "../contract/items";
import type { WrittenLink } from "../contract/links";
import type { LiveSetting } from "../contract/live";
import type { EditsRequest } from "../contract/parts";
import type { Sharing, SharingRequest } from "../contract/sharing";
import { CommentsClient } from "./comments";
import { ConflictError } from "./errors";
import { listing, type PageOptions } from "./paging";
import type { CallOptions, SavedItem, SaveOptions, WriteOptions } from "./requests";
import { SuggestionsClient } from "./suggestions";
import type { Transport } from "./transport";
import { conflictDelay, sleep } from "./waiting";

/** The version that a write starts from. Any item that you read is one. */
export type Base = Pick<Item, "id" | "version" | "etag">;

export interface UpdateOptions extends CallOptions {
  /** How often to apply the edit before giving up with the last ConflictError. The default is 100. */
  attempts?: number;
}

const saved = <Minimal extends boolean>(answer: Promise<Item>) => answer as Promise<SavedItem<Minimal>>;

export class CollectionClient {
  constructor(
    protected readonly transport: Transport,
    readonly collection: Collection,
  ) {}

  list({ trashed, path, ...options }: PageOptions & { trashed?: boolean; path?: string } = {}) {
    const params = { collection: this.collection };
    return listing(options, (page, signal) =>
      this.transport.json("GET /{collection}", { params, query: { trashed, path, ...page }, signal }, "items"),
    );
  }

  get(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}", this.at(id, options), "etag");
  }

  create<Minimal extends boolean = false>(
    body: CreateRequest,
    options?: SaveOptions<Minimal>,
  ): Promise<SavedItem<Minimal>> {
    const params = { collection: this.collection };
    return saved(this.transport.json("POST /{collection}", { ...options, params, body }, "etag"));
  }

  /** Writes once, from `base`. Throws ConflictError if the item has changed since. */
  save<Minimal extends boolean = false>(
    base: Base,
    { title, body, path, folder, undoes, updated_at, message }: SaveRequest,
    options?: SaveOptions<Minimal>,
  ): Promise<SavedItem<Minimal>> {
    const request = this.at(base.id, options);
    const changes = { title, body, path, folder, undoes, updated_at, message };
    return saved(
      this.collection === "documents"
        ? this.transport.json("PUT /documents/{id}", { ...request, ifMatch: base, body: changes }, "etag")
        : this.transport.json(
            "PATCH /articles/{id}",
            { ...request, body: { ...changes, version: base.version } },
            "etag",
          ),
    );
  }

  /** Reads the item and saves what `edit` returns, applying `edit` again whenever someone else saved first. */
  async update(
    id: number,
    edit: (item: Item) => SaveRequest | Promise<SaveRequest>,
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
  merge<Minimal extends boolean = false>(
    id: number,
    body: MergeRequest,
    { dryRun, ...options }: SaveOptions<Minimal> & { dryRun?: boolean } = {},
  ): Promise<SavedItem<Minimal>> {
    const request = { ...this.at(id, options), query: { dry_run: dryRun }, body };
    return saved(this.transport.json("POST /{collection}/{id}/merge", request, "etag"));
  }

  outline(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}/outline", this.at(id, options), "sections");
  }

  /** The heading with the id `section`, and all that is under it. */
  section(id: number, section: string, options?: CallOptions) {
    const params = { collection: this.collection, id, section };
    return this.transport.json("GET /{collection}/{id}/sections/{section}", { ...options, params }, "text");
  }

  /** Applies all edits as one version, or none. Throws EditConflictError or, for an overlap, ConflictError. */
  edit(id: number, body: EditsRequest, options?: WriteOptions) {
    return this.transport.json("POST /{collection}/{id}/edits", { ...this.at(id, options), body }, "etag");
  }

  comments(id: number) {
    return new CommentsClient(this.transport, { collection: this.collection, id });
  }

  suggestions(id: number) {
    return new SuggestionsClient(this.transport, { collection: this.collection, id });
  }

  /** Moves the item to the trash, and returns the base that `restore` and `deleteForever` take. */
  async trash(base: Base, options?: WriteOptions): Promise<Base> {
    await this.transport.json("DELETE /{collection}/{id}", { ...this.at(base.id, options), ifMatch: base }, "deleted");
    return { id: base.id, version: base.version + 1, etag: etagOf(base.version + 1) };
  }

  /** Takes the item out of the trash, or saves the text of `fromVersion` as a new version. */
  restore<Minimal extends boolean = false>(
    base: Base,
    { fromVersion, message, ...options }: SaveOptions<Minimal> & { fromVersion?: number; message?: string } = {},
  ): Promise<SavedItem<Minimal>> {
    const request = { ...this.at(base.id, options), ifMatch: base, body: { from_version: fromVersion, message } };
    return saved(this.transport.json("POST /{collection}/{id}/restore", request, "etag"));
  }

  /** Erases a trashed item and its history. */
  async deleteForever(base: Base, options?: WriteOptions) {
    const request = { ...this.at(base.id, options), ifMatch: base };
    await this.transport.json("DELETE /{collection}/{id}/forever", request, "deleted");
  }

  /** `grouped` lists each live sitting as one entry, and `sitting` the versions of one. */
  versions(id: number, { grouped, sitting, ...options }: PageOptions & { grouped?: boolean; sitting?: number } = {}) {
    return listing(options, (page, signal) => {
      const query = { ...page, grouped, sitting };
      return this.transport.json("GET /{collection}/{id}/versions", { ...this.at(id), query, signal }, "items");
    });
  }

  version(id: number, version: number, options?: CallOptions) {
    const params = { collection: this.collection, id, version };
    return this.transport.json("GET /{collection}/{id}/versions/{version}", { ...options, params }, "body");
  }

  /** The item as a Markdown file, whose front matter lets an import merge it back. */
  async export(id: number, options?: CallOptions): Promise<string> {
    return (await this.transport.file("GET /{collection}/{id}/export", this.at(id, options), "text/markdown")).text();
  }

  /** Merges an exported file's text back, from what that file held at its last import. Overlaps throw ConflictError. */
  import(id: number, body: ImportRequest, options?: WriteOptions) {
    return this.transport.json("POST /{collection}/{id}/import", { ...this.at(id, options), body }, "outcome");
  }

  /** Where the item's links lead, or those of an earlier version. */
  async links(id: number, { version, ...options }: CallOptions & { version?: number } = {}) {
    const request = { ...this.at(id, options), query: { version } };
    return (await this.transport.json("GET /{collection}/{id}/links", request, "items")).items;
  }

  /** Where links would lead if they were in the item. */
  async resolveLinks(id: number, links: WrittenLink[], options?: CallOptions) {
    const request = { ...this.at(id, options), body: { links } };
    return (await this.transport.json("POST /{collection}/{id}/links", request, "items")).items;
  }

  backlinks(id: number, options: PageOptions = {}) {
    return listing(options, (query, signal) =>
      this.transport.json("GET /{collection}/{id}/backlinks", { ...this.at(id), query, signal }, "items"),
    );
  }

  sharing(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}/sharing", this.at(id, options), "etag");
  }

  /** `seen` is the sharing that the change starts from. */
  share(id: number, seen: Pick<Sharing, "etag">, body: SharingRequest, options?: WriteOptions) {
    const request = { ...this.at(id, options), ifMatch: seen, body };
    return this.transport.json("PUT /{collection}/{id}/sharing", request, "etag");
  }

  /** Whether people write in the item together. */
  live(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}/live", this.at(id, options), "etag");
  }

  /** `seen` is the setting that the change starts from. */
  setLive(id: number, seen: Pick<LiveSetting, "etag">, live: boolean, options?: WriteOptions) {
    const request = { ...this.at(id, options), ifMatch: seen, body: { live } };
    return this.transport.json("PUT /{collection}/{id}/live", request, "etag");
  }

  /** Like `get`, but live typing that has no version yet gets one first. */
  checkpoint(id: number, options?: CallOptions) {
    const request = { ...this.at(id, options), once: true } as const;
    return this.transport.json("POST /{collection}/{id}/live/checkpoint", request, "etag");
  }

  /** Ends a live editor of yours, and returns how many of its edits are stored. */
  async disconnect(id: number, editor: string, options?: CallOptions) {
    const request = { ...options, params: { collection: this.collection, id, editor }, once: true } as const;
    return (await this.transport.json("DELETE /{collection}/{id}/live/editors/{editor}", request, "count")).count;
  }

  /** Puts the item on your Home. */
  async pin(id: number, options?: WriteOptions) {
    await this.transport.json("PUT /{collection}/{id}/pin", this.at(id, options), "pinned");
  }

  async unpin(id: number, options?: WriteOptions) {
    await this.transport.json("DELETE /{collection}/{id}/pin", this.at(id, options), "pinned");
  }

  /** Who has the item open. */
  async visitors(id: number, options?: CallOptions) {
    const request = { ...this.at(id, options), once: true } as const;
    return (await this.transport.json("GET /{collection}/{id}/presence", request, "items")).items;
  }

  /** Says that `editor` (letters, digits and hyphens) has the item open. Repeat it before it lapses. */
  async announce(id: number, editor: string, body: { unsaved: boolean }, options?: CallOptions) {
    const request = { ...options, params: { collection: this.collection, id, editor }, body, once: true } as const;
    return (await this.transport.json("PUT /{collection}/{id}/presence/{editor}", request, "items")).items;
  }

  async leave(id: number, editor: string) {
    const request = { params: { collection: this.collection, id, editor }, once: true, keepalive: true } as const;
    return (await this.transport.json("DELETE /{collection}/{id}/presence/{editor}", request, "items")).items;
  }

  private at(id: number, options?: WriteOptions) {
    return { ...options, params: { collection: this.collection, id } };
  }
}
