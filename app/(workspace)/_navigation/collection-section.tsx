import { useVirtualizer } from "@tanstack/react-virtual";
import { FileLock, FileText, Newspaper, Plus } from "lucide-react";
import { useEffect, useRef } from "react";
import { IconButton } from "@/app/_ui/button";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { type Collection, nounOf } from "@/lib/contract/collections";
import { useDraftRefs } from "../_data/use-draft-refs";
import { useWorkspace } from "../_data/workspace-context";
import { useOpenItem } from "../_items/address";
import { ItemLink } from "../_items/item-link";
import { useCreateItem } from "../_items/use-create-item";
import { useItemList } from "./use-item-list";

const likelyRowHeight = 32;
const icons = { documents: FileText, articles: Newspaper };

export function CollectionSection({ collection }: { collection: Collection }) {
  const { items, error, loadMore } = useItemList(collection);
  const { create, creating } = useCreateItem();
  const { session, canWrite } = useWorkspace();
  const noun = nounOf(collection);
  const open = useOpenItem();
  const drafted = new Set(useDraftRefs().flatMap((ref) => (ref.collection === collection ? ref.id : [])));

  const scroller = useRef<HTMLDivElement>(null);
  const count = items?.length ?? 0;
  const virtual = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => likelyRowHeight,
    // A sidebar that is hidden has rows of no height.
    measureElement: (row: HTMLElement) => row.offsetHeight || likelyRowHeight,
    overscan: 10,
  });
  const rows = virtual.getVirtualItems();
  const nearEnd = (rows.at(-1)?.index ?? -1) >= count - 5;
  useEffect(() => {
    if (nearEnd) loadMore();
  }, [nearEnd, loadMore]);

  const Icon = icons[collection];
  return (
    <section className="flex min-h-0 min-w-0 flex-col">
      <div className="flex min-h-8 shrink-0 items-center pr-2 pl-4">
        <h2 className="flex-1 font-medium text-muted text-xs capitalize">{collection}</h2>
        {canWrite && session.user && (
          <IconButton label={`New private ${noun}`} disabled={creating} onClick={() => create(collection, "private")}>
            <FileLock />
          </IconButton>
        )}
        {canWrite && (
          <IconButton label={`New ${noun}`} disabled={creating} onClick={() => create(collection)}>
            <Plus />
          </IconButton>
        )}
      </div>
      <div ref={scroller} className="min-h-0 overflow-y-auto px-2">
        {count === 0 && (
          <p className="px-2 py-1.5 text-[13px] text-muted">
            {items ? `No ${collection} yet` : error ? "Could not load. Trying again…" : "Loading…"}
          </p>
        )}
        <ul aria-label={collection} className="relative" style={{ height: virtual.getTotalSize() }}>
          {rows.map(({ index, start }) => {
            const item = items?.[index];
            const isOpen = open?.collection === collection && open.id === item?.id;
            return (
              item && (
                <li
                  key={item.id}
                  ref={virtual.measureElement}
                  data-index={index}
                  className="absolute inset-x-0"
                  style={{ top: start }}
                >
                  <ItemLink
                    item={{ collection, id: item.id }}
                    aria-current={isOpen && "page"}
                    className={sidebarRowStyle}
                  >
                    <Icon />
                    <span className="flex-1 truncate">{item.title}</span>
                    {drafted.has(item.id) && (
                      <span
                        aria-hidden
                        title="Has a draft in this browser"
                        className="size-1.5 rounded-full bg-warning"
                      />
                    )}
                  </ItemLink>
                </li>
              )
            );
          })}
        </ul>
      </div>
    </section>
  );
}
