import { usePathname } from "next/navigation";
import { type ComponentProps, type MouseEvent, useMemo } from "react";
import { type ItemRef, isCollection, parsePositiveInteger, pathOf } from "@/lib/contract/collections";

export const editPathOf = (item: ItemRef) => `/edit${pathOf(item)}`;

/** Next follows `pushState` without asking the server for a page. */
export function openItem(item: ItemRef) {
  if (location.pathname !== editPathOf(item)) history.pushState(null, "", editPathOf(item));
}

/** The item whose editor the address names. */
export function useOpenItem(): ItemRef | undefined {
  const pathname = usePathname();
  return useMemo(() => {
    const [, collection, number] = /^\/edit\/([^/]+)\/([^/]+)$/.exec(pathname) ?? [];
    const id = parsePositiveInteger(number);
    return isCollection(collection) && id ? { collection, id } : undefined;
  }, [pathname]);
}

export function ItemLink({ item, onClick, ...props }: ComponentProps<"a"> & { item: ItemRef }) {
  const follow = (event: MouseEvent<HTMLAnchorElement>) => {
    onClick?.(event);
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    openItem(item);
  };
  return <a href={editPathOf(item)} onClick={follow} {...props} />;
}
