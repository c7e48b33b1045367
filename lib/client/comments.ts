import type { ItemRef } from "../contract/collections";
import type { Comment, CommentRequest } from "../contract/comments";
import { listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import type { Transport } from "./transport";

/** The comment that a write starts from. Any that you read is one. */
type Seen = Pick<Comment, "id" | "etag">;

/** One item's comments. */
export class CommentsClient {
  constructor(
    private readonly transport: Transport,
    private readonly item: ItemRef,
  ) {}

  /** Oldest first, replies too. */
  list(options: PageOptions = {}) {
    return listing(options, (query, signal) =>
      this.transport.json("GET /{collection}/{id}/comments", { params: { ...this.item }, query, signal }, "items"),
    );
  }

  get(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}/comments/{comment}", this.at(id, options), "etag");
  }

  /** Comments, replies or asks for a review. */
  add(body: CommentRequest, options?: WriteOptions) {
    return this.transport.json(
      "POST /{collection}/{id}/comments",
      { ...options, params: { ...this.item }, body },
      "etag",
    );
  }

  edit(seen: Seen, text: string, options?: WriteOptions) {
    const request = { ...this.at(seen.id, options), headers: { "if-match": seen.etag }, body: { text } };
    return this.transport.json("PATCH /{collection}/{id}/comments/{comment}", request, "etag");
  }

  async delete(seen: Seen, options?: WriteOptions) {
    const request = { ...this.at(seen.id, options), headers: { "if-match": seen.etag } };
    await this.transport.json("DELETE /{collection}/{id}/comments/{comment}", request, "deleted");
  }

  /** Returns the thread's first comment, as `reopen` does. */
  resolve(id: number, options?: WriteOptions) {
    return this.transport.json("POST /{collection}/{id}/comments/{comment}/resolve", this.at(id, options), "etag");
  }

  reopen(id: number, options?: WriteOptions) {
    return this.transport.json("POST /{collection}/{id}/comments/{comment}/reopen", this.at(id, options), "etag");
  }

  private at(comment: number, options?: WriteOptions) {
    return { ...options, params: { ...this.item, comment } };
  }
}
