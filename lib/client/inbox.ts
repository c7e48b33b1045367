import type { InboxEntry, InboxPage, MarkRequest } from "../contract/inbox";
import { listing, type PageOptions } from "./paging";
import type { WriteOptions } from "./requests";
import type { Transport } from "./transport";

export class InboxClient {
  constructor(private readonly transport: Transport) {}

  /** Newest first. A page also has the count of all that is `unread`. */
  list({ unread, ...options }: PageOptions & { unread?: boolean } = {}) {
    return listing<InboxEntry, InboxPage>(options, (page, signal) =>
      this.transport.json("GET /inbox", { query: { ...page, unread }, signal }, "items"),
    );
  }

  /** Returns how many entries are then unread. */
  async mark(body: MarkRequest, options?: WriteOptions) {
    return (await this.transport.json("PATCH /inbox", { ...options, body }, "unread")).unread;
  }
}
