import { useEffect, useMemo, useSyncExternalStore } from "react";
import { limits } from "@/lib/contract/limits";
import type { LiveFeed } from "@/lib/editor/browser/live-feed";
import { pathKey } from "@/lib/paths";
import { client } from "../_data/client";
import { onOwnWrite } from "../_data/item-cache";
import { accountOf } from "../_data/use-account";
import { isReconnection } from "../_data/use-live";
import { useWorkspace } from "../_data/workspace-context";
import { FolderMemory } from "./model/folder-memory";
import { hasMore } from "./model/listing";
import { childRows, type Sources } from "./model/rows";
import { TreeStore } from "./model/tree-store";

/** A read from before an outage may never end. */
const readMilliseconds = 15_000;

export interface Tree {
  /** The sidebar's, which skips about in long folders. */
  store: TreeStore;
  /** For lists that start at a folder's top. */
  lists: TreeStore;
  memory: FolderMemory;
}

function startTree(live: LiveFeed, account: string): Tree {
  const memory = new FolderMemory(account);
  function startStore() {
    const store = new TreeStore((folder, request) => {
      const signal = AbortSignal.timeout(readMilliseconds);
      return client.tree.list({ folder, ...request, limit: limits.pageSize, signal }).page();
    });
    const noteChange = () => document.hidden || store.noteChange();
    live.subscribe(
      (event) => (isReconnection(event) || event.kind === "change" || event.kind === "file") && noteChange(),
    );
    document.addEventListener("visibilitychange", noteChange);
    onOwnWrite((atOnce) => (atOnce ? store.refresh() : store.noteChange()));
    const holdsSomething = (folder: string) => {
      const [page] = store.listingOf(folder)?.pages ?? [];
      return page?.round === store.getState().round && page.entries.length > 0;
    };
    store.subscribe(() => memory.forgetEmpty(holdsSomething));
    return store;
  }
  return { store: startStore(), lists: startStore(), memory };
}

const trees = new WeakMap<LiveFeed, Tree>();

/** One for the sidebar, its drawer, the folder page and the picker. */
export function useTree(): Tree {
  const { live, session } = useWorkspace();
  const tree = trees.get(live) ?? startTree(live, `${session.workspace}/${accountOf(session)}`);
  trees.set(live, tree);
  return tree;
}

export function useSources(store: TreeStore): Sources {
  const { memory } = useTree();
  const { listings } = useSyncExternalStore(store.subscribe, store.getState);
  const folders = useSyncExternalStore(memory.subscribe, memory.getState);
  return useMemo(() => ({ listings, ...folders, isOutdated: store.isOutdated }), [listings, folders, store]);
}

/** The first `pageCount` pages of one folder, kept fresh. */
export function useFolder(folder: string, pageCount: number) {
  const store = useTree().lists;
  const sources = useSources(store);
  const listing = sources.listings.get(pathKey(folder));
  useEffect(() => {
    for (let page = 0; page < pageCount; page++) void store.load(folder, page);
  });
  const entries = useMemo(
    () => childRows(folder, sources).flatMap(({ entry, page }) => (page < pageCount ? entry : [])),
    [folder, sources, pageCount],
  );
  return {
    entries: listing?.pages.length ? entries : undefined,
    index: listing?.index,
    error: listing?.error,
    isFresh: listing?.pages[0]?.round === store.getState().round,
    hasMore: hasMore(listing) || (listing?.pages.length ?? 0) > pageCount,
  };
}
