import { Braces } from "lucide-react";
import Link from "next/link";
import { memo } from "react";
import { Logo } from "@/app/_ui/logo";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { SearchButton } from "../_search/launcher";
import { TransferRows } from "../_transfer/transfer-rows";
import { Tree } from "../_tree/tree";
import { AccountRow } from "./account-row";
import { InboxLink } from "./inbox-link";
import { TrashLink } from "./trash-link";

/** Rows above and below the tree take `sidebarRowStyle`. */
export const Sidebar = memo(function Sidebar() {
  return (
    <nav aria-label="Workspace" className="flex h-full w-64 flex-col overflow-y-auto border-r bg-panel">
      <div className="flex h-13 shrink-0 items-center px-4">
        <Link href="/" prefetch={false} className="flex touch:min-h-11 items-center rounded-md">
          <Logo />
        </Link>
      </div>
      <div className="shrink-0 px-2 pb-2">
        <SearchButton />
        <InboxLink />
      </div>
      <Tree />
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
});
