import type { Delivery, Webhook, WebhookChanges, WebhookRequest } from "../contract/webhooks";
import { type Listing, listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import type { Transport } from "./transport";

type Seen = Pick<Webhook, "id" | "etag">;

const from = ({ id, etag }: Seen) => ({ params: { id }, headers: { "if-match": etag } });

/** For admins. */
export class WebhooksClient {
  constructor(private readonly transport: Transport) {}

  async list(options?: CallOptions) {
    return (await this.transport.json("GET /webhooks", { ...options }, "items")).items;
  }

  get(id: string, options?: CallOptions) {
    return this.transport.json("GET /webhooks/{id}", { ...options, params: { id } }, "etag");
  }

  /** Only this answer has the `secret`. */
  create(body: WebhookRequest, options?: WriteOptions) {
    return this.transport.json("POST /webhooks", { ...options, body }, "secret");
  }

  change(seen: Seen, body: WebhookChanges, options?: WriteOptions) {
    return this.transport.json("PATCH /webhooks/{id}", { ...options, ...from(seen), body }, "etag");
  }

  async remove(seen: Seen, options?: WriteOptions) {
    await this.transport.json("DELETE /webhooks/{id}", { ...options, ...from(seen) }, "deleted");
  }

  /** Resolves once the receiver has answered or failed to. */
  test(id: string, options?: WriteOptions) {
    return this.transport.json("POST /webhooks/{id}/test", { ...options, params: { id } }, "state");
  }

  deliveries(id: string, options: PageOptions = {}): Listing<Delivery> {
    return listing(options, (query, signal) =>
      this.transport.json("GET /webhooks/{id}/deliveries", { params: { id }, query, signal }, "items"),
    );
  }
}
