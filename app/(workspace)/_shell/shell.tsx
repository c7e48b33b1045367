"use client";

import { usePathname } from "next/navigation";
import { type MouseEvent, type ReactNode, useEffect } from "react";
import { focusContent } from "@/app/_ui/focus";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { pathOf } from "@/lib/contract/collections";
import { useLiveBadge } from "../_data/use-inbox-badge";
import { parseAddress, useOpenItem, usePreferredView, type View } from "../_items/address";
import { Sidebar } from "../_navigation/sidebar";
import { SearchLauncher } from "../_search/launcher";
import { useOpenFolder } from "../_tree/folder-link";
import { SignedOut } from "./signed-out";
import { useReadOnPress } from "./use-read-on-press";
import { views } from "./views";

const ItemScreen = onDemand(async () => (await import("./item-screen")).ItemScreen, Loading);
const FolderScreen = onDemand(async () => (await import("../_navigation/folder-screen")).FolderScreen, Loading);

const preload = (view: View) => void Promise.all([ItemScreen.preload(), views[view].preload()]);

/** Reaching for a link, or for the search field, is the sign that an item's code will be needed. */
function preloadAhead() {
  const onReach = ({ target }: Event) => {
    const reached = target instanceof Element && target.closest("a[href], input[role=combobox]");
    const view = reached instanceof HTMLAnchorElement ? parseAddress(reached.pathname)?.view : reached && "read";
    if (view) preload(view);
  };
  const listening = new AbortController();
  for (const name of ["pointerover", "focusin"]) addEventListener(name, onReach, listening);
  return () => listening.abort();
}

/** The address stays as it is, since there a fragment names a heading. */
function skipToContent(event: MouseEvent) {
  event.preventDefault();
  focusContent();
}

export function Shell({ children }: { children: ReactNode }) {
  const item = useOpenItem();
  const view = parseAddress(usePathname())?.view;
  const folder = useOpenFolder();
  const page = folder === undefined ? children : <FolderScreen key={folder} folder={folder} />;
  const preferred = usePreferredView();
  useEffect(() => view && preload(view), [view]);
  useEffect(preloadAhead, []);
  useReadOnPress();
  useLiveBadge();
  return (
    <div className="flex h-dvh overflow-hidden print:block print:h-auto print:overflow-visible">
      {/* biome-ignore lint/a11y/useValidAnchor: it does lead to a part of the page */}
      <a
        href="#keepboth-content"
        onClick={skipToContent}
        className="print:hidden -top-20 fixed left-2 z-50 rounded-md bg-raised px-3 py-2 shadow-float focus:top-2"
      >
        Skip to content
      </a>
      <div className="max-md:hidden print:hidden" onPointerEnter={() => preload(preferred)}>
        <Sidebar />
      </div>
      <main
        id="keepboth-content"
        tabIndex={-1}
        className="relative flex min-w-0 flex-1 flex-col outline-none print:block"
      >
        {item && view ? <ItemScreen key={pathOf(item)} item={item} view={view} /> : page}
        <SignedOut />
      </main>
      <SearchLauncher />
    </div>
  );
}
