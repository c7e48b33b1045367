import { usePathname } from "next/navigation";
import { useMemo, useSyncExternalStore } from "react";
import { type ItemRef, isCollection, parsePositiveInteger, pathOf } from "@/lib/contract/collections";
import { encodePath } from "@/lib/files/urls";
import { useWorkspace } from "../_data/workspace-context";

export type View = "read" | "edit";

/** With `find`, the reading view scrolls to that text and marks it. */
export const readPathOf = (item: ItemRef, find?: string) =>
  `/read${pathOf(item)}${find ? `?${new URLSearchParams({ find })}` : ""}`;

/** A comment on a suggestion is shown in that suggestion's review. */
export const reviewPathOf = (item: ItemRef, at: { comment?: number | null; suggestion?: number | null }) =>
  `${readPathOf(item)}?${at.suggestion ? `suggestion=${at.suggestion}` : `comment=${at.comment}`}`;

export const editPathOf = (item: ItemRef) => `/edit${pathOf(item)}`;

/** Someone who may not edit gets the reading view at an editor's address, unless they ask like this. */
export const sourcePathOf = (item: ItemRef) => `${editPathOf(item)}?source`;

/** The editor in which what is typed is a suggestion. */
export const suggestPathOf = (item: ItemRef) => `${editPathOf(item)}?suggest`;

export const browsePathOf = (folder: string) => (folder === "" ? "/browse" : `/browse/${encodePath(folder)}`);

export const addressOf = (item: ItemRef, view: View) => (view === "read" ? readPathOf(item) : editPathOf(item));

/** The item and the view that a URL's path names. */
export function parseAddress(pathname: string): { item: ItemRef; view: View } | undefined {
  const [, view, collection, number] = /^\/(read|edit)\/([^/]+)\/([^/]+)$/.exec(pathname) ?? [];
  const id = parsePositiveInteger(number);
  return isCollection(collection) && id ? { item: { collection, id }, view: view as View } : undefined;
}

/** The item on screen, in either view. */
export function useOpenItem(): ItemRef | undefined {
  const { collection, id } = parseAddress(usePathname())?.item ?? {};
  return useMemo(() => (collection && id ? { collection, id } : undefined), [collection, id]);
}

const storageKey = "keepboth:view";
const listeners = new Set<() => void>();
let chosen: View | undefined;

/** The view that this person last switched to. It is read once, so that one tab's switch does not change another's. */
function chosenView(): View {
  try {
    chosen ??= localStorage.getItem(storageKey) === "read" ? "read" : "edit";
  } catch {
    chosen = "edit";
  }
  return chosen;
}

export function chooseView(view: View) {
  chosen = view;
  for (const listener of listeners) listener();
  try {
    localStorage.setItem(storageKey, view);
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** The view in which the sidebar and Home open an item. */
export function usePreferredView(): View {
  const view = useSyncExternalStore(subscribe, chosenView);
  return useWorkspace().canWrite ? view : "read";
}

/** `pushState` has no event of its own. This one also comes when the address is the present one. */
export const addressOpened = "keepboth:address";

/** Goes to an item's address. Next follows `pushState` without asking the server for a page. */
export function openAddress(address: string) {
  // Replacing the address with itself calls off a page that Next is still fetching, as Home is after Delete.
  const isHere = location.pathname + location.search + location.hash === address;
  history[isHere ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event(addressOpened));
}

export const openItem = (item: ItemRef, view = chosenView()) => openAddress(addressOf(item, view));
