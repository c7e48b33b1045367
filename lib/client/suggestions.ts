import type { ItemRef } from "../contract/collections";
import type { AcceptRequest, DecisionRequest, SuggestionRequest, SuggestionState } from "../contract/suggestions";
import { listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import type { Transport } from "./transport";

/** One item's suggestions. Deciding one that is no longer open throws AlreadyDecidedError. */
export class SuggestionsClient {
  constructor(
    private readonly transport: Transport,
    private readonly item: ItemRef,
  ) {}

  /** Newest first, without their bodies. */
  list({ state, ...options }: PageOptions & { state?: SuggestionState } = {}) {
    return listing(options, (page, signal) => {
      const request = { params: { ...this.item }, query: { ...page, state }, signal };
      return this.transport.json("GET /{collection}/{id}/suggestions", request, "items");
    });
  }

  get(id: number, options?: CallOptions) {
    return this.transport.json("GET /{collection}/{id}/suggestions/{suggestion}", this.at(id, options), "body");
  }

  add(body: SuggestionRequest, options?: WriteOptions) {
    const request = { ...options, params: { ...this.item }, body };
    return this.transport.json("POST /{collection}/{id}/suggestions", request, "state");
  }

  /** Returns the saved item. An overlap, or a `version` that is not current, throws ConflictError. */
  accept(id: number, body: AcceptRequest = {}, options?: WriteOptions) {
    const request = { ...this.at(id, options), body };
    return this.transport.json("POST /{collection}/{id}/suggestions/{suggestion}/accept", request, "etag");
  }

  reject(id: number, body: DecisionRequest = {}, options?: WriteOptions) {
    const request = { ...this.at(id, options), body };
    return this.transport.json("POST /{collection}/{id}/suggestions/{suggestion}/reject", request, "state");
  }

  withdraw(id: number, body: DecisionRequest = {}, options?: WriteOptions) {
    const request = { ...this.at(id, options), body };
    return this.transport.json("POST /{collection}/{id}/suggestions/{suggestion}/withdraw", request, "state");
  }

  private at(suggestion: number, options?: WriteOptions) {
    return { ...options, params: { ...this.item, suggestion } };
  }
}
