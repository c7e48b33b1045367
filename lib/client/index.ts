import type { BatchResult, Operation } from "../contract/batch";
import type { ItemRef } from "../contract/collections";
import type { ChangesAnswer } from "../contract/feed";
import type { WithBrokenLinks } from "../contract/links";
import type { Located } from "../contract/locations";
import type { SearchHit } from "../contract/search";
import { AccountsClient } from "./accounts";
import { ArticlesClient } from "./articles";
import { CollectionClient } from "./collection";
import { FilesClient } from "./files";
import { InboxClient } from "./inbox";
import { type Listing, listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import { type ClientOptions, Transport } from "./transport";
import { FoldersClient, TreeClient } from "./tree";
import { type WatchedChange, type WatchOptions, watch } from "./watch";
import { WebhooksClient } from "./webhooks";

export type { Person, Role, Session } from "../contract/accounts";
export type { BatchConflict, BatchResult, Operation } from "../contract/batch";
export type { Collection, ItemRef } from "../contract/collections";
export type { Comment, CommentRequest, SentComment } from "../contract/comments";
export type { Change, Visitor } from "../contract/feed";
export type { FileChange, FileVersion, StoredFile } from "../contract/files";
export type { InboxEntry } from "../contract/inbox";
export type { Changes, HistoryEntry, Item, ItemSummary, Overlap, Version, VersionSummary } from "../contract/items";
export type { Backlink, ResolvedLink, WithBrokenLinks } from "../contract/links";
export type { Located } from "../contract/locations";
export type { Page } from "../contract/page";
export type { EditsRequest, Outline, SectionText, TextEdit } from "../contract/parts";
export type { ProblemDetails } from "../contract/problem-details";
export type { SearchHit } from "../contract/search";
export type { Publication, PublicPage, Sharing } from "../contract/sharing";
export type { OpenSuggestion, Suggestion, SuggestionRequest, SuggestionSummary } from "../contract/suggestions";
export type { Folder, MovedFolder, TreeEntry, TreePage } from "../contract/tree";
export type { WebhookEvent } from "../contract/webhook-events";
export type { Delivery, Webhook } from "../contract/webhooks";
export type { Base, UpdateOptions } from "./collection";
export {
  AlreadyDecidedError,
  ApiError,
  BatchConflictError,
  ConflictError,
  ConnectionError,
  EditConflictError,
  FileConflictError,
  KeepbothError,
  NotFoundError,
} from "./errors";
export type { FileHead, PutFileOptions } from "./files";
export type { SavedItem, SaveOptions } from "./requests";
export type { CallOptions, ClientOptions, Listing, PageOptions, WatchedChange, WatchOptions, WriteOptions };

export class Client {
  readonly documents: CollectionClient;
  readonly articles: ArticlesClient;
  readonly folders: FoldersClient;
  readonly tree: TreeClient;
  readonly files: FilesClient;
  readonly accounts: AccountsClient;
  readonly inbox: InboxClient;
  readonly webhooks: WebhooksClient;
  private readonly transport: Transport;

  constructor(options: ClientOptions = {}) {
    this.transport = new Transport(options);
    this.documents = new CollectionClient(this.transport, "documents");
    this.articles = new ArticlesClient(this.transport);
    this.folders = new FoldersClient(this.transport);
    this.tree = new TreeClient(this.transport);
    this.files = new FilesClient(this.transport);
    this.inbox = new InboxClient(this.transport);
    this.webhooks = new WebhooksClient(this.transport);
    this.accounts = new AccountsClient(this.transport);
  }

  search(words: string, options: PageOptions = {}): Listing<SearchHit> {
    return listing(options, (page, signal) =>
      this.transport.json("GET /search", { query: { q: words, ...page }, signal }, "items"),
    );
  }

  /** The items that you have pinned. */
  async pins(options?: CallOptions) {
    return (await this.transport.json("GET /pins", { ...options }, "items")).items;
  }

  /** The open suggestions on all that you may read, newest first. */
  openSuggestions(options: PageOptions = {}) {
    return listing(options, (query, signal) => this.transport.json("GET /suggestions", { query, signal }, "items"));
  }

  /** All or nothing. Stale versions throw one BatchConflictError that names them all. */
  async batch(
    operations: Operation[],
    { message, ...options }: WriteOptions & { message?: string } = {},
  ): Promise<BatchResult[]> {
    return (await this.transport.json("POST /batch", { ...options, body: { operations, message } }, "results")).results;
  }

  /** The links that lead nowhere, in up to 1,000 items. */
  async brokenLinks(items: ItemRef[], options?: CallOptions): Promise<WithBrokenLinks[]> {
    const body = { items: items.map(({ collection, id }) => ({ collection, id })) };
    return (await this.transport.json("POST /broken-links", { ...options, body }, "items")).items;
  }

  /** One page of the change feed. Poll again with its `next`. */
  changes({ signal, cursor, limit }: PageOptions = {}): Promise<ChangesAnswer> {
    return this.transport.json("GET /changes", { query: { cursor, limit }, signal }, "next");
  }

  /** For each of up to 500 paths, what is there and what was moved from there. */
  async locate(paths: string[], options?: CallOptions): Promise<Located[][]> {
    return (await this.transport.json("POST /locate", { ...options, body: { paths } }, "items")).items;
  }

  /** A zip of the tree: items as Markdown, and files. The stream fails if the download breaks off. */
  async export(options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    const response = await this.transport.file("GET /export", { ...options }, "application/zip");
    return response.body as ReadableStream<Uint8Array>;
  }

  watch(options: WatchOptions = {}): AsyncGenerator<WatchedChange, void> {
    return watch(this.transport, options);
  }
}

export const createClient = (options?: ClientOptions) => new Client(options);
