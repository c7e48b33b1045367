import type { Publication } from "../contract/sharing";
import { type Base, CollectionClient } from "./collection";
import { listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import type { Transport } from "./transport";

export class ArticlesClient extends CollectionClient {
  constructor(transport: Transport) {
    super(transport, "articles");
  }

  /** The public pages of the articles that you may read; for an admin, all of them. */
  publications(options: PageOptions = {}) {
    return listing(options, (query, signal) => this.transport.json("GET /publications", { query, signal }, "items"));
  }

  publication(id: number, options?: CallOptions) {
    return this.transport.json("GET /articles/{id}/publication", { ...options, params: { id } }, "etag");
  }

  /** Pins this version, which must be current, at the public page. With `seen`, the publication must be unchanged too. */
  publish({ id, version }: Base, { seen, ...options }: WriteOptions & { seen?: Pick<Publication, "etag"> } = {}) {
    const request = { ...options, params: { id }, ifMatch: seen, body: { version } };
    return this.transport.json("PUT /articles/{id}/publication", request, "etag");
  }

  withdraw(id: number, seen: Pick<Publication, "etag">, options?: WriteOptions) {
    const request = { ...options, params: { id }, ifMatch: seen };
    return this.transport.json("DELETE /articles/{id}/publication", request, "etag");
  }
}
