import type { TreeEntry, TreePage } from "../contract/tree";
import { type Listing, listing, type PageOptions } from "./paging";
import type { Transport } from "./transport";

export interface TreeOptions extends PageOptions {
  /** The root when left out. */
  folder?: string;
  /** Starts with the page that has the entry which is or holds this path. */
  around?: string;
}

export class TreeClient {
  constructor(private readonly transport: Transport) {}

  /** A folder's folders, then its items and files, by name. */
  list({ folder, around, ...options }: TreeOptions = {}): Listing<TreeEntry, TreePage> {
    return listing<TreeEntry, TreePage>(options, (page, signal) =>
      this.transport.json("GET /tree", { query: { folder, around, ...page }, signal }, "items"),
    );
  }
}
