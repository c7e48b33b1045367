import { messageOf } from "@/lib/client/error-message";
import { folderOf, joinPath, nameOf } from "@/lib/paths";
import { isClutter, isPageName, isZipName } from "./file-kinds";
import { importLimits } from "./limits";
import { type ManifestEntry, manifestName, readManifest } from "./manifest";
import { type Placed, place } from "./placing";
import { type FileResult, unreadNameOf } from "./report";
import {
  failure,
  isListed,
  type Listed,
  type Listing,
  listFolder,
  listZipFiles,
  type Source,
  skipped,
  ZipBudget,
} from "./sources";

export interface FindOptions {
  /** Where all of it lands. A single folder or zip gives up its own name for this one. */
  to?: string;
  /** Of the names in a zip that are not UTF-8. */
  encoding?: string;
  signal?: AbortSignal;
}

/** A page or another file to import. */
export interface FoundFile extends Pick<Listed, "path" | "open">, Placed {
  isPage: boolean;
  /** What the export that it is part of says of it. */
  exported?: ManifestEntry;
}

type Noted = Listed & Pick<Placed, "note">;

const at = (wanted: string) => ({ wanted, target: wanted });

const stemOf = (zip: string) => nameOf(zip).slice(0, -".zip".length);

/** Takes off the one folder that holds everything, if there is one, and returns its name. */
function unwrap(listing: Listing): string | undefined {
  const files = listing.filter(isListed);
  const top = /^[^/]+\//.exec(files[0]?.name ?? "")?.[0];
  if (!top || top === "../" || !files.every(({ name }) => name.startsWith(top))) return undefined;
  for (const file of files) file.name = file.name.slice(top.length);
  return top.slice(0, -1);
}

/**
 * Opens the zips with pages that lie at the top. Where there is nothing else, as in an export from Notion, they are the
 * parts of one tree. Beside other files one may be an attachment, so it is kept too, and its pages get a folder.
 */
async function withInnerZips(listing: Listing, { encoding, signal }: FindOptions, outer?: ZipBudget): Promise<Listing> {
  const files = listing.filter(isListed);
  if (files.some(({ name }) => name === manifestName)) return listing;
  const isInner = ({ name }: Listed) => isZipName(name) && !name.includes("/");
  const areParts = files.every(isInner);

  async function contentsOf(file: Listed): Promise<Listing> {
    const zip = await file.open();
    outer?.spend(zip.size);
    const inside = await listZipFiles(file.path, zip, outer ?? new ZipBudget(zip.size), encoding);
    if (!inside.some((one) => isListed(one) && isPageName(one.name))) return [file];
    if (areParts) return inside;
    unwrap(inside);
    return [file, ...inside.map((one) => (isListed(one) ? { ...one, name: `${stemOf(file.name)}/${one.name}` } : one))];
  }

  const opened: Listing[] = [];
  for (const file of listing) {
    if (!isListed(file) || !isInner(file) || signal?.aborted) opened.push([file]);
    else {
      const unopened = (error: unknown): Listing => {
        const fault = failure(file.path, error);
        if (areParts) return [fault];
        if (unreadNameOf(fault)) return [file, fault];
        const kept: Noted = { ...file, note: `It is kept as a file, and was not opened. ${messageOf(error)}` };
        return [kept];
      };
      opened.push(await contentsOf(file).catch(unopened));
    }
  }
  return opened.flat();
}

/** A folder or zip, and the name that it has in the workspace: the same for a folder and for a zip of it. */
async function treeOf(source: Source, options: FindOptions): Promise<{ listing: Listing; name: string }> {
  if (source.kind !== "file") {
    const listing = await withInnerZips(await listFolder(source, options.signal), options);
    return { listing, name: (source.kind === "folder" ? source.ownName : undefined) ?? nameOf(source.name) };
  }
  const zip = await source.open();
  const budget = new ZipBudget(zip.size);
  const outer = await listZipFiles(source.name, zip, budget, options.encoding);
  const top = unwrap(outer);
  const listing = await withInnerZips(outer, options, budget);
  return { listing, name: top ?? unwrap(listing) ?? stemOf(source.name) };
}

/** What each export in a listing says of its files, by their names in the listing. Disks change the form of accents. */
async function exportedIn(listing: Listing) {
  const entries = new Map<string, ManifestEntry>();
  for (const { name, open } of listing.filter(isListed)) {
    if (nameOf(name) !== manifestName) continue;
    const file = await open();
    const within = (path: string) => joinPath(folderOf(name), path);
    for (const entry of readManifest(await file.read(0, Math.min(file.size, importLimits.manifestBytes)))) {
      entries.set(within(entry.name).normalize(), { ...entry, path: within(entry.path ?? entry.name) });
    }
  }
  return entries;
}

async function filesIn(source: Source, options: FindOptions, isAlone: boolean): Promise<(FoundFile | FileResult)[]> {
  const { to = "" } = options;
  const { name: path } = source;
  if (source.kind === "file" && isClutter(path)) return [skipped(path, "A system file.")];
  if (source.kind === "file" && !isZipName(path)) {
    return [{ path, open: source.open, ...at(joinPath(to, nameOf(path))), isPage: isPageName(path) }];
  }
  const { listing, name: ownName } = await treeOf(source, options);
  const entries = await exportedIn(listing);
  // An export is a whole workspace, and not a folder of one.
  const isExport = listing.some((file) => isListed(file) && file.name === manifestName);
  const folder = isExport || ownName === "" || (isAlone && options.to !== undefined) ? to : joinPath(to, ownName);
  return listing.flatMap<FoundFile | FileResult>((file) => {
    if (!isListed(file)) return file;
    const { name, ...rest } = file;
    if (nameOf(name) === manifestName) return [];
    const exported = entries.get(name.normalize());
    const isPage = exported ? exported.kind === "page" : isPageName(name);
    return { ...rest, ...at(joinPath(folder, exported?.path ?? name)), isPage, exported };
  });
}

export const isFound = (file: FoundFile | FileResult): file is FoundFile => "open" in file;

/** Every file under `sources` with its path in the workspace, or why it is left out. No page is read yet. */
export async function findFiles(sources: Source[], options: FindOptions = {}): Promise<(FoundFile | FileResult)[]> {
  const lists: (FoundFile | FileResult)[][] = [];
  for (const source of sources) {
    if (options.signal?.aborted) break;
    lists.push(await filesIn(source, options, sources.length === 1).catch((error) => [failure(source.name, error)]));
  }
  const files = lists.flat();
  place(files.filter(isFound));
  return files;
}
