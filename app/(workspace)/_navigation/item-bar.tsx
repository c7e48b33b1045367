import type { ReactNode } from "react";
import { TopBar } from "./top-bar";

interface Props {
  status: ReactNode;
  /** Who else is here. */
  presence?: ReactNode;
  /** A phone has room for seven. */
  tools: ReactNode;
  /** The main controls, which stay beside the status. */
  children: ReactNode;
}

/** An item's toolbar. Where one row is too short, the tools get a row of their own above the rest. */
export function ItemBar({ status, presence, tools, children }: Props) {
  return (
    <TopBar>
      <div className="min-w-20 flex-1 text-muted text-xs leading-tight max-md:pl-3.5 sm:min-w-28 sm:text-[13px]">
        {status}
      </div>
      {presence}
      <div className="two-rows:-order-1 flex min-w-0 two-rows:grow two-rows:basis-[calc(100%-3rem)] two-rows:flex-wrap items-center justify-end sm:gap-x-1">
        {tools}
      </div>
      <div className="flex shrink-0 sm:gap-x-1">{children}</div>
    </TopBar>
  );
}
