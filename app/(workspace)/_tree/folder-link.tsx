import { usePathname } from "next/navigation";
import type { ComponentProps, MouseEvent } from "react";
import { isModifiedClick } from "@/app/_ui/modified-click";
import { browsePathOf, openAddress } from "../_items/address";

export function folderInAddress(pathname: string): string | undefined {
  const path = /^\/browse(?:\/(.*?)\/?)?$/.exec(pathname);
  try {
    return path ? decodeURIComponent(path[1] ?? "") : undefined;
  } catch {
    return path?.[1];
  }
}

export const useOpenFolder = () => folderInAddress(usePathname());

export function FolderLink({ folder, onClick, ...props }: ComponentProps<"a"> & { folder: string }) {
  const href = browsePathOf(folder);
  const follow = (event: MouseEvent<HTMLAnchorElement>) => {
    onClick?.(event);
    if (event.defaultPrevented || isModifiedClick(event)) return;
    event.preventDefault();
    openAddress(href);
  };
  return <a href={href} onClick={follow} {...props} />;
}
