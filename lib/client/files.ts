import type { ItemRef } from "../contract/collections";
import type { FileVersion, StoredFile } from "../contract/files";
import { NotFoundError } from "./errors";
import { type Listing, listing, type PageOptions } from "./paging";
import type { CallOptions, WriteOptions } from "./requests";
import type { Transport } from "./transport";

/** A file as it was read. */
type Seen = Pick<StoredFile, "path" | "etag">;

/** What the headers of a download say. `modified_at` is cut to the second. */
export type FileHead = Seen & Pick<StoredFile, "type" | "size" | "modified_at">;

export interface PutFileOptions extends WriteOptions {
  /** The file to replace, as you read it. Without it, the path must be free. */
  replaces?: Pick<StoredFile, "etag">;
  /** Attaches a new file to this item, so that only the item's readers can read it. */
  item?: ItemRef;
  modifiedAt?: Date | string;
}

export class FilesClient {
  constructor(private readonly transport: Transport) {}

  /** A Blob that stands for a file on disk is streamed from there. A stale or taken path throws FileConflictError. */
  put(path: string, bytes: Blob | Uint8Array, { replaces, item, modifiedAt, ...options }: PutFileOptions = {}) {
    const query = {
      item: item && `${item.collection}/${item.id}`,
      modified_at: modifiedAt instanceof Date ? modifiedAt.toISOString() : modifiedAt,
    };
    const headers = guardedBy(replaces);
    return this.transport.json("PUT /files/{path}", { ...options, params: { path }, query, headers, bytes }, "etag");
  }

  /** The stream fails if the download breaks off. `version` reads that one, wherever its file is now. */
  async get(path: string, { version, ...options }: CallOptions & { version?: string } = {}) {
    const response = await (version === undefined
      ? this.transport.response("GET /files/{path}", { ...options, params: { path } })
      : this.transport.response("GET /file-versions/{version}/{name}", {
          ...options,
          params: { version, name: path.slice(path.lastIndexOf("/") + 1) },
        }));
    return { ...this.headOf(path, response), body: response.body as ReadableStream<Uint8Array> };
  }

  /** Undefined if there is no such file. */
  async head(path: string, options?: CallOptions): Promise<FileHead | undefined> {
    try {
      const response = await this.transport.response("GET /files/{path}", { ...options, params: { path }, head: true });
      return this.headOf(path, response);
    } catch (error) {
      if (error instanceof NotFoundError) return undefined;
      throw error;
    }
  }

  /** The versions of the files that have had this path, deleted ones too, newest first. */
  versions(path: string, options: PageOptions = {}): Listing<FileVersion> {
    return listing(options, (page, signal) =>
      this.transport.json("GET /file-versions", { query: { path, ...page }, signal }, "items"),
    );
  }

  move(file: Seen, path: string, options?: WriteOptions) {
    const request = { ...options, params: { path: file.path }, headers: guardedBy(file), body: { path } };
    return this.transport.json("PATCH /files/{path}", request, "etag");
  }

  /** Its versions are kept, unless it is `forever`. */
  delete(file: Seen, { forever, ...options }: WriteOptions & { forever?: boolean } = {}) {
    const request = { ...options, params: { path: file.path }, query: { forever }, headers: guardedBy(file) };
    return this.transport.json("DELETE /files/{path}", request, "etag");
  }

  private headOf(path: string, response: Response): FileHead {
    const header = (name: string) => response.headers.get(name) ?? "";
    if (!header("keepboth-size")) {
      void response.body?.cancel();
      throw this.transport.foreignAnswer(response);
    }
    return {
      path,
      etag: header("etag").replace(/^W\//, ""),
      type: header("content-type").replace(/;.*/, ""),
      size: Number(header("keepboth-size")),
      modified_at: new Date(header("last-modified")).toISOString(),
    };
  }
}

const guardedBy = (seen?: { etag: string }): Record<string, string> =>
  seen ? { "if-match": seen.etag } : { "if-none-match": "*" };
