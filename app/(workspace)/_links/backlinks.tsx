import { FileText } from "lucide-react";
import { useId } from "react";
import useSWRInfinite from "swr/infinite";
import { Button } from "@/app/_ui/button";
import type { Backlink, ItemRef, Page } from "@/lib/client";
import { sleep } from "@/lib/client/waiting";
import { pathOf } from "@/lib/contract/collections";
import { folderOf } from "@/lib/paths";
import { client } from "../_data/client";
import { useRefetch } from "../_data/use-live";
import { ItemLink } from "../_items/item-link";

const shownAtOnce = 20;

/** Any save may add or remove one, and a busy workspace must not have every reader ask after each. */
const pauseMilliseconds = 3000;

/** The pages that link to an item. Without any, it shows nothing. */
export function Backlinks({ item }: { item: ItemRef }) {
  const heading = useId();
  const { data, size, setSize, mutate } = useSWRInfinite(
    (_, previous: Page<Backlink> | null) =>
      previous?.next === null ? null : { backlinks: pathOf(item), cursor: previous?.next },
    ({ cursor }) => client[item.collection].backlinks(item.id, { cursor, limit: shownAtOnce }).page(),
    { revalidateOnMount: true, revalidateAll: true },
  );
  useRefetch(
    (event) => event.kind === "change",
    () => mutate().then(() => sleep(pauseMilliseconds)),
  );
  const pages = data?.flatMap(({ items }) => items) ?? [];
  if (pages.length === 0) return null;
  return (
    <nav aria-labelledby={heading} className="mt-14 border-t pt-5 print:hidden">
      <h2 id={heading} className="mb-2 font-medium text-[13px] text-muted">
        Backlinks
      </h2>
      <ul className="-mx-2">
        {pages.map((page) => (
          <li key={pathOf(page)}>
            <ItemLink
              item={page}
              view="read"
              className="flex min-h-8 items-center gap-2 rounded-md px-2 hover:bg-hover"
            >
              <FileText className="shrink-0 text-muted" />
              <bdi className="max-w-4/5 shrink-0 truncate">{page.title}</bdi>
              <bdi className="truncate text-muted text-xs">{folderOf(page.path)}</bdi>
            </ItemLink>
          </li>
        ))}
      </ul>
      {data?.at(-1)?.next && (
        <Button variant="quiet" className="-ml-2 mt-1" onClick={() => setSize(size + 1)}>
          Show more
        </Button>
      )}
    </nav>
  );
}
