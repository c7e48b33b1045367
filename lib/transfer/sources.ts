import { messageOf } from "@/lib/client/error-message";
import type { ImportedFile } from "@/lib/contract/imports";
import type { Bytes } from "./bytes";
import { textExtensions } from "./extensions";
import { describeFile, entryLocation, type FileIdentity } from "./file-identity";
import { importLimits } from "./limits";
import { tooLarge } from "./unreadable";
import { listZip, pastZipLimit } from "./zip/read";

/** Something that a person chose or dropped, on disk or in a browser. */
export type Source = { name: string } & (
  | { kind: "file"; open(): Promise<Bytes & FileIdentity> }
  /** `list` gives nothing for a folder that was already reached by another way. */
  | { kind: "folder"; list(): Promise<Source[] | undefined> }
  | { kind: "unusable"; reason: string }
);

/** A file to import, or one that is left out, under the path that the person knows it by. */
export type FoundFile = { path: string } & (
  | { read(): Promise<{ content: Uint8Array; file: ImportedFile }> }
  | { kind: "skipped" | "failed"; reason: string }
);

const clutter = /(?:^|\/)(?:__MACOSX(?:\/|$)|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$)/i;
const hidden = /(?:^|\/)\.(?!\.?\/)/;
const isZip = (name: string) => /\.zip$/i.test(name);

function whyHidden(path: string): string | undefined {
  if (clutter.test(path)) return "A system file.";
  return hidden.test(path) ? "Hidden: its name or folder starts with a dot." : undefined;
}

function whyNotText(name: string): string | undefined {
  if (isZip(name)) return "A zip inside a folder or zip. Import it by itself.";
  const isText = textExtensions.some((extension) => name.toLowerCase().endsWith(extension));
  return isText ? undefined : "Not a Markdown or text file (.md, .markdown, .txt).";
}

async function findInZip(zipPath: string, zip: Bytes & FileIdentity): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  let unpacked = 0;
  for (const entry of await listZip(zip)) {
    const path = `${zipPath}/${entry.name}`;
    const reason = whyHidden(entry.name) ?? (entry.isLink ? "A link in a zip." : whyNotText(entry.name));
    const read = async () => ({
      content: await entry.unpack(),
      file: describeFile(entryLocation(zip.location ?? zipPath, entry.name), entry.modified),
    });
    if (!reason) unpacked += entry.size;
    if (reason) found.push({ path, kind: "skipped", reason });
    else if (entry.size > importLimits.fileBytes) found.push({ path, kind: "failed", reason: tooLarge().message });
    else found.push({ path, read });
  }
  if (unpacked > importLimits.zipUnpackedBytes) throw pastZipLimit("Its text unpacks to more than 1 GiB");
  return found;
}

async function readWhole(file: Bytes & FileIdentity, path: string) {
  if (file.size > importLimits.fileBytes) throw tooLarge();
  return { content: await file.read(0, file.size), file: describeFile(file.location ?? path, file.modified) };
}

const { compare } = new Intl.Collator("en", { numeric: true });
const byName = (a: Source, b: Source) => compare(a.name, b.name) || (a.name < b.name ? -1 : 1);

/** Every file under `sources`: folders by name, and zips in their own order. No text is read yet. */
export async function findFiles(sources: Source[], signal?: AbortSignal): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  const skip = (path: string, reason: string) => void found.push({ path, kind: "skipped", reason });

  async function visit(source: Source, path: string, isChosen: boolean) {
    const isWanted = isChosen && !clutter.test(source.name);
    const hiddenBecause = isWanted ? undefined : whyHidden(source.name);
    if (hiddenBecause) return skip(path, hiddenBecause);
    if (source.kind === "unusable") return skip(path, source.reason);
    if (source.kind === "folder") {
      const children = await source.list();
      if (!children) return skip(path, "The same folder is imported under another path.");
      for (const child of children.sort(byName)) await tryToVisit(child, `${path}/${child.name}`, false);
    } else if (isChosen && isZip(source.name)) {
      for (const file of await findInZip(path, await source.open())) found.push(file);
    } else {
      const reason = whyNotText(source.name);
      if (reason) skip(path, reason);
      else found.push({ path, read: async () => readWhole(await source.open(), path) });
    }
  }

  async function tryToVisit(source: Source, path: string, isChosen: boolean) {
    if (signal?.aborted) return;
    await visit(source, path, isChosen).catch((error) =>
      found.push({ path, kind: "failed", reason: messageOf(error) }),
    );
  }

  for (const source of sources) await tryToVisit(source, source.name, true);
  return found;
}
