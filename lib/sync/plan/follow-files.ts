import { pathKey } from "@/lib/paths";
import { isPage, type LocalFile, likenessOf, type Pair } from "../types";
import { isSimilar, pairSimilar } from "./similarity";

/** Undefined for what is not a page. They are asked only of files that have changed. */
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

  function release(pair: Pair) {
    const file = found.get(pair);
    if (file) free.add(file);
    found.delete(pair);
    lost.add(pair);
  }

  for (const pair of lost) if (files.get(pair.path)?.hash === pair.hash) claim(pair, files.get(pair.path));
  for (const pair of lost) {
    const file = files.get(pair.path);
    if (file && (free.size === 1 || isSimilar(texts.synced(pair), texts.local(file)))) claim(pair, file);
  }
  const rewritten = [...lost].filter(({ path }) => free.has(files.get(path) as LocalFile));
  claimBy(likenessOf);
  claimBy(({ hash }) => hash);
  if (lost.size > 0 && free.size > 0) {
    const similar = pairSimilar(withTexts(lost, texts.synced), withTexts(free, texts.local));
    for (const [pair, file] of similar) claim(pair, file);
  }

  // A rewritten file is an edit, unless what it held is elsewhere now, as after a swap. A picture cannot be told from
  // its edited copy, so another's must also have taken its place.
  const holders = new Map([...found].map(([pair, file]) => [file, pair]));
  const hasLeft = (pair: Pair) => found.has(pair) && (isPage(pair) || holders.has(files.get(pair.path) as LocalFile));
  const [staying, mayStay] = [new Set(rewritten.filter((pair) => !hasLeft(pair))), new Set(rewritten)];
  for (const pair of staying) {
    const holder = holders.get(files.get(pair.path) as LocalFile);
    release(pair);
    if (holder && mayStay.has(holder)) staying.add(holder);
    else if (holder) release(holder);
  }
  for (const pair of staying) claim(pair, files.get(pair.path));
  claimBy(({ path }) => pathKey(path));
  return found;
}
