import { Braces } from "lucide-react";
import Link from "next/link";
import { Logo } from "@/app/_ui/logo";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { collections } from "@/lib/contract/collections";
import { SearchButton } from "../_search/launcher";
import { TransferRows } from "../_transfer/transfer-rows";
import { AccountRow } from "./account-row";
import { CollectionSection } from "./collection-section";
import { TrashLink } from "./trash-link";

/** Rows above and below the lists take `sidebarRowStyle`. */
export function Sidebar() {
  return (
    <nav aria-label="Workspace" className="flex h-full w-64 flex-col overflow-y-auto border-r bg-panel">
      <div className="flex h-13 shrink-0 items-center px-4">
        <Link href="/" prefetch={false} className="flex touch:min-h-11 items-center rounded-md">
          <Logo />
        </Link>
      </div>
      <div className="shrink-0 px-2 pb-2">
        <SearchButton />
      </div>
      <div className="grid min-h-56 flex-1 auto-rows-[minmax(0,max-content)] content-start gap-3 pb-2">
        {collections.map((collection) => (
          <CollectionSection key={collection} collection={collection} />
        ))}
      </div>
      <div className="shrink-0 border-t p-2">
        <TrashLink />
        <TransferRows />
        <a href="/reference" target="_blank" rel="noopener" className={sidebarRowStyle}>
          <Braces /> API reference
        </a>
        <AccountRow />
      </div>
    </nav>
  );
}
