import { messageOf } from "@/lib/client/error-message";
import { joinPath, nameOf } from "@/lib/paths";
import type { Bytes } from "./bytes";
import { entryLocation, type FileIdentity } from "./file-identity";
import { isClutter, isPageName, whyHidden } from "./file-kinds";
import { importLimits } from "./limits";
import { manifestName } from "./manifest";
import type { FileResult } from "./report";
import { UnknownEncoding } from "./zip/names";
import { listZip, pastZipLimit, type ZipFile } from "./zip/read";

type Open = () => Promise<Bytes & FileIdentity>;

/** Something that a person chose or dropped, on disk or in a browser. */
export type Source = { name: string } & (
  | { kind: "file"; open: Open }
  /** `list` gives nothing for a folder that was already reached by another way. `ownName` is for a `name` like `.`. */
  | { kind: "folder"; list(): Promise<Source[] | undefined>; ownName?: string }
  | { kind: "unusable"; reason: string }
);

/** A file in a folder or zip, under the path that the person knows it by, and its `name` within the folder or zip. */
export interface Listed {
  path: string;
  name: string;
  open: Open;
}

/** A file that is left out has no name. */
export type Listing = (Listed | FileResult)[];

export const isListed = (file: Listing[number]): file is Listed => "open" in file;

export const skipped = (path: string, reason: string): FileResult => ({ path, kind: "skipped", reason });

export const failure = (path: string, error: unknown): FileResult => ({
  path,
  kind: "failed",
  reason: messageOf(error),
  ...(error instanceof UnknownEncoding && { unreadName: error.sample }),
});

/** An export's manifest is the one hidden file that is read. */
const whyLeftOut = (path: string) =>
  whyHidden(nameOf(path) === manifestName ? path.slice(0, -manifestName.length) : path);

const { compare } = new Intl.Collator("en", { numeric: true });
const byName = (a: Source, b: Source) => compare(a.name, b.name) || (a.name < b.name ? -1 : 1);

/** All that is under a folder, by name. Nothing is read yet. */
export async function listFolder(folder: Source, signal?: AbortSignal): Promise<Listing> {
  const listing: Listing = [];
  async function visit(source: Source, path: string, name: string) {
    const isChosen = name === "" && !isClutter(source.name);
    const hiddenBecause = isChosen ? undefined : whyLeftOut(source.name);
    if (hiddenBecause) return listing.push(skipped(path, hiddenBecause));
    if (source.kind === "unusable") return listing.push(skipped(path, source.reason));
    if (source.kind === "file") return listing.push({ path, name, open: source.open });
    const children = await source.list();
    if (!children) return listing.push(skipped(path, "The same folder is imported under another path."));
    for (const child of children.sort(byName)) {
      if (signal?.aborted) break;
      const inside = `${path}/${child.name}`;
      await visit(child, inside, joinPath(name, child.name)).catch((error) => listing.push(failure(inside, error)));
    }
    return listing.length;
  }
  await visit(folder, folder.name, "");
  return listing;
}

/** What a zip unpacks to, together with the zips inside it. */
export class ZipBudget {
  entries = 0;
  private text = 0;
  private other = 0;

  constructor(private readonly zipBytes: number) {}

  spend(text: number, other = 0) {
    this.text += text;
    this.other += other;
    if (this.text > importLimits.zipUnpackedBytes) throw pastZipLimit("It unpacks to more than 1 GiB of text and zips");
    if (this.other > Math.max(importLimits.zipUnpackedBytes, this.zipBytes * importLimits.zipRatio)) {
      throw pastZipLimit(`Its files unpack to more than 1 GiB, and more than ${importLimits.zipRatio} times its size`);
    }
  }
}

function opened({ size, modified, unpack }: ZipFile, location: string): Bytes & FileIdentity {
  let content: Promise<Uint8Array> | undefined;
  async function read(start: number, end: number) {
    if (!content && start === 0 && end < size) return unpack(end);
    content ??= unpack();
    return (await content).subarray(start, end);
  }
  return { size, modified, location, read };
}

/** All that is in a zip, in its own order. Nothing is unpacked yet. */
export async function listZipFiles(zipPath: string, zip: Bytes & FileIdentity, budget: ZipBudget, encoding?: string) {
  const listing: Listing = [];
  let [text, other] = [0, 0];
  for (const entry of await listZip(zip, { encoding, counted: budget })) {
    const path = `${zipPath}/${entry.name}`;
    const reason = whyLeftOut(entry.name) ?? (entry.isLink ? "A link in a zip." : undefined);
    if (reason) {
      listing.push(skipped(path, reason));
      continue;
    }
    if (isPageName(entry.name)) text += entry.size;
    else other += entry.size;
    const open = async () => opened(entry, entryLocation(zip.location ?? zipPath, entry.name));
    listing.push({ path, name: entry.name.replace(/(?<=^|\/)\.?\//g, ""), open });
  }
  budget.spend(text, other);
  return listing;
}
