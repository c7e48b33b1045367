import type { Change, Client, FileChange, TreeEntry } from "@/lib/client";
import { limits } from "@/lib/contract/limits";
import { isReviewAction } from "@/lib/contract/review-actions";
import { folderOf, isInside } from "@/lib/paths";
import { hashIn } from "../hash";
import { inParallel } from "../in-parallel";
import { itemOf, type Ref, type Remote, refOf } from "../types";
import { unlessMissing } from "./history";

/** Past this many changes, listing everything again takes fewer requests than looking at each. */
const mostLookups = 150;

function remoteOf(entry: Exclude<TreeEntry, { kind: "folder" }>): Remote {
  const common = { path: entry.path, version: String(entry.version), isPrivate: entry.visibility === "private" };
  return entry.kind === "item"
    ? { ref: refOf(entry), ...common }
    : { ref: `files/${entry.id}`, ...common, hash: hashIn(entry) };
}

/** Without comments and suggestions, which leave their page as it is. */
export async function changesSince(client: Client, cursor: string) {
  const [items, files]: [Change[], FileChange[]] = [[], []];
  for (let next = cursor; ; ) {
    const page = await client.changes({ cursor: next, limit: limits.pageSize });
    items.push(...page.items.filter(({ action }) => !isReviewAction(action)));
    files.push(...(page.files ?? []));
    next = page.next;
    if (page.items.length < limits.pageSize && !page.files) return { items, files, next };
  }
}

/** These alter more than they name: who sees an item's files, or what there is at all. */
const isFarReaching = ({ action }: Change | FileChange) =>
  ["recovered", "sharing-changed", "handed-over"].includes(action);

/** What a folder of the workspace holds. It is listed once, and then follows the change feed. */
export class RemoteListing {
  private entries = new Map<Ref, Remote>();
  cursor: string | undefined;

  constructor(
    private readonly client: Client,
    private readonly folder: string,
  ) {}

  async refresh(): Promise<Map<Ref, Remote>> {
    let changes = this.cursor === undefined ? undefined : await changesSince(this.client, this.cursor);
    const all = changes && [...changes.items, ...changes.files];
    if (!changes || !all || all.length > mostLookups || all.some(isFarReaching)) {
      // What moves while the folders are listed may be missed there, and is then in the feed.
      changes = await changesSince(this.client, await this.listAll());
    }
    const paths = new Map<Ref, string | null>(changes.files.map(({ id, path }) => [`files/${id}`, path]));
    await inParallel([...new Set(changes.items.map(refOf))], async (ref) => {
      const { collection, id } = itemOf({ ref });
      paths.set(ref, (await unlessMissing(this.client[collection].get(id)))?.path ?? null);
    });
    await inParallel([...paths], ([ref, path]) => this.lookUp(ref, path));
    this.cursor = changes.next;
    return new Map(this.entries);
  }

  /** Returns the cursor from before it began. */
  private async listAll(): Promise<string> {
    const { next } = await this.client.changes({ cursor: "now" });
    const [folders, entries] = [[this.folder], new Map<Ref, Remote>()];
    await inParallel(folders, async (folder) => {
      for await (const entry of this.client.tree.list({ folder, limit: limits.pageSize })) {
        if (entry.kind === "folder") folders.push(entry.path);
        else entries.set(remoteOf(entry).ref, remoteOf(entry));
      }
    });
    this.entries = entries;
    return next;
  }

  private async lookUp(ref: Ref, path: string | null) {
    this.entries.delete(ref);
    if (path === null || !isInside(path, this.folder)) return;
    const { items } = await this.client.tree.list({ folder: folderOf(path), around: path, limit: 20 }).page();
    const found = items
      .flatMap((entry) => (entry.kind === "folder" ? [] : remoteOf(entry)))
      .find((one) => one.ref === ref);
    if (found) this.entries.set(ref, found);
  }
}
