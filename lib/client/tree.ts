import type { Folder, TreeEntry, TreePage } from "../contract/tree";
import { type Listing, listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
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

export class FoldersClient {
  constructor(private readonly transport: Transport) {}

  /** Its counts, and the tag that `move` takes. */
  get(path: string, options?: CallOptions) {
    return this.transport.json("GET /folders/{path}", { ...options, params: { path } }, "etag");
  }

  /** Moves or renames the folder as it was `seen`, all or nothing. */
  move(seen: Pick<Folder, "path" | "etag">, path: string, options?: WriteOptions) {
    const request = { ...options, params: { path: seen.path }, headers: { "if-match": seen.etag }, body: { path } };
    return this.transport.json("PATCH /folders/{path}", request, "etag");
  }
}
