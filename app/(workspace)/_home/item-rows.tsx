import { FileText, Newspaper } from "lucide-react";
import { Time } from "@/app/_ui/time";
import { pathOf } from "@/lib/contract/collections";
import { folderOf } from "@/lib/paths/parts";
import type { ListedItem } from "../_data/recent";
import { ItemLink } from "../_items/item-link";

export function ItemRows({ heading, items }: { heading: string; items: ListedItem[] }) {
  if (items.length === 0) return null;
  return (
    <section aria-label={heading}>
      <h2 className="mb-2 font-medium text-muted text-xs">{heading}</h2>
      <ul className="divide-y rounded-lg border">
        {items.map((item) => (
          <li key={pathOf(item)}>
            <ItemLink item={item} className="flex touch:min-h-11 items-center gap-3 px-3 py-2 hover:bg-panel">
              <span className="text-muted">{item.collection === "articles" ? <Newspaper /> : <FileText />}</span>
              <span className="min-w-0 flex-1 items-baseline gap-2 sm:flex">
                <span dir="auto" className="block max-w-full shrink-0 truncate text-left">
                  {item.title}
                </span>{" "}
                <span className="block truncate text-muted text-xs">{folderOf(item.path)}</span>
              </span>{" "}
              <span className="max-w-48 shrink-0 truncate text-muted text-xs">
                {item.updated_by && <span className="max-sm:hidden">{item.updated_by}, </span>}
                <Time at={item.updated_at} />
              </span>
            </ItemLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
