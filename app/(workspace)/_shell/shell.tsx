"use client";

import type { ReactNode } from "react";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { pathOf } from "@/lib/contract/collections";
import { useOpenItem } from "../_items/address";
import { Sidebar } from "../_navigation/sidebar";
import { SearchLauncher } from "../_search/launcher";
import { SignedOut } from "./signed-out";

const ItemScreen = onDemand(async () => (await import("../_editor/item-screen")).ItemScreen, Loading);

export function Shell({ children }: { children: ReactNode }) {
  const item = useOpenItem();
  return (
    <div className="flex h-dvh overflow-hidden">
      <a
        href="#keepboth-content"
        className="-top-20 fixed left-2 z-50 rounded-md bg-raised px-3 py-2 shadow-float focus:top-2"
      >
        Skip to content
      </a>
      {/* Reaching for the sidebar is the sign that the editor's code will be needed. */}
      <div className="max-md:hidden" onPointerEnter={ItemScreen.preload}>
        <Sidebar />
      </div>
      <main id="keepboth-content" tabIndex={-1} className="relative flex min-w-0 flex-1 flex-col outline-none">
        {item ? <ItemScreen key={pathOf(item)} item={item} /> : children}
        <SignedOut />
      </main>
      <SearchLauncher />
    </div>
  );
}
