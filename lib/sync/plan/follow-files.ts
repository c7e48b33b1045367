import { pathKey } from "@/lib/paths";
import { type LocalFile, likenessOf, type Pair } from "../types";
import { pairSimilar } from "./similarity";

/** Undefined for what is not a page. They are asked only when a file has gone and another has come. */
export interface Texts {
  synced(pair: Pair): string | undefined;
  local(file: LocalFile): string | undefined;
}

function withTexts<Key>(keys: Iterable<Key>, textOf: (key: Key) => string | undefined) {
  const texts = [...keys].map((key) => [key, textOf(key)] as const);
  return new Map(texts.filter((entry): entry is [Key, string] => entry[1] !== undefined));
}

/** Which file on disk each pair's file has become. One that has no entry was deleted. */
export function followFiles(pairs: Pair[], files: Map<string, LocalFile>, texts: Texts): Map<Pair, LocalFile> {
  const found = new Map<Pair, LocalFile>();
  const [lost, free] = [new Set(pairs), new Set(files.values())];
  function claim(pair: Pair, file: LocalFile | undefined) {
    if (!file || !lost.has(pair) || !free.delete(file)) return;
    lost.delete(pair);
    found.set(pair, file);
  }
  function claimBy(keyOf: (one: LocalFile) => string) {
    if (lost.size === 0) return;
    const byKey = new Map<string, LocalFile[]>();
    for (const file of free) if (!byKey.get(keyOf(file))?.push(file)) byKey.set(keyOf(file), [file]);
    for (const pair of lost) claim(pair, byKey.get(keyOf(pair))?.pop());
  }

  for (const pair of lost) if (files.get(pair.path)?.hash === pair.hash) claim(pair, files.get(pair.path));
  // A changed file is an edit, unless its bytes are another file's and its own are elsewhere, as after a swap.
  const hashesOf = (some: Set<LocalFile>) => new Set([...some].map(({ hash }) => hash));
  const [lostHashes, freeHashes] = [hashesOf(lost), hashesOf(free)];
  for (const pair of lost) {
    const file = files.get(pair.path);
    if (file && !(lostHashes.has(file.hash) && freeHashes.has(pair.hash))) claim(pair, file);
  }
  claimBy(likenessOf);
  claimBy(({ hash }) => hash);
  claimBy(({ path }) => pathKey(path));
  if (lost.size === 0 || free.size === 0) return found;
  for (const [pair, file] of pairSimilar(withTexts(lost, texts.synced), withTexts(free, texts.local)))
    claim(pair, file);
  return found;
}
