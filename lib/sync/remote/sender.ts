import type { Client, Item, ItemRef, StoredFile } from "@/lib/client";
import { etagOf } from "@/lib/contract/collections";
import { datesOf, isoOf, savedAt } from "@/lib/transfer/dates";
import type { MarkdownFile } from "@/lib/transfer/read-markdown";
import { hashOf, tagOf } from "../hash";
import { isPage, itemOf, type Ref, type Remote } from "../types";

type Seen = { ref: Ref; version: string | number };

/** Tells what sync has withdrawn from what a person has. */
export const withdrawnBySync = "The synced file has changed since.";

const baseOf = (seen: Seen) => {
  const version = Number(seen.version);
  return { id: itemOf(seen).id, version, etag: etagOf(version) };
};

/** Every write that sync makes to the workspace. Each is guarded by the version that it was planned from. */
export class Sender {
  constructor(
    private readonly client: Client,
    private readonly message?: string,
  ) {}

  createPage(path: string, { collection, visibility, title, body, dates }: MarkdownFile, modified: number) {
    const { created_at, updated_at } = datesOf(dates, modified);
    const { message } = this;
    return this.client[collection].create({ path, visibility, title, body, created_at, updated_at, message });
  }

  savePage(seen: Seen, changes: Partial<Pick<Item, "title" | "body" | "path">>): Promise<Item> {
    return this.itemsOf(seen).save(baseOf(seen), { ...changes, message: this.message });
  }

  untrashPage(seen: Seen): Promise<Item> {
    return this.itemsOf(seen).restore(baseOf(seen), { message: this.message });
  }

  /** `after` is the page's last suggestion. With it, two runs that suggest the same at once make one suggestion. */
  suggest(seen: Seen, changes: Partial<Pick<Item, "title" | "body">>, after: number) {
    const request = { base_version: Number(seen.version), ...changes, message: this.message };
    const idempotencyKey = hashOf(JSON.stringify([seen.ref, after, request]));
    return this.itemsOf(seen).suggestions(itemOf(seen).id).add(request, { idempotencyKey });
  }

  withdraw(page: Pick<Seen, "ref">, suggestion: number) {
    return this.itemsOf(page).suggestions(itemOf(page).id).withdraw(suggestion, { message: withdrawnBySync });
  }

  createFile(path: string, bytes: Uint8Array, modified: number, item?: ItemRef): Promise<StoredFile> {
    return this.client.files.put(path, bytes, { item, modifiedAt: isoOf(savedAt(modified)) });
  }

  replaceFile(remote: Remote, bytes: Uint8Array, modified: number): Promise<StoredFile> {
    return this.client.files.put(remote.path, bytes, { replaces: tagOf(remote), modifiedAt: isoOf(savedAt(modified)) });
  }

  moveFile(remote: Remote, to: string): Promise<StoredFile> {
    return this.client.files.move({ path: remote.path, ...tagOf(remote) }, to);
  }

  async delete(remote: Remote) {
    if (isPage(remote)) await this.itemsOf(remote).trash(baseOf(remote));
    else await this.client.files.delete({ path: remote.path, ...tagOf(remote) });
  }

  private itemsOf(seen: Pick<Seen, "ref">) {
    return this.client[itemOf(seen).collection];
  }
}
