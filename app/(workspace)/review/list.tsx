import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Time } from "@/app/_ui/time";
import type { InboxEntry } from "@/lib/client";
import { folderOf } from "@/lib/paths/parts";
import type { usePages } from "../_data/use-pages";
import { ItemLink } from "../_items/item-link";

interface ListProps {
  label: string;
  pages: ReturnType<typeof usePages>;
  /** Said in place of an empty list. */
  empty: string;
  children: ReactNode;
}

export function List({ label, pages: { entries, error, refresh, hasMore, loadMore }, empty, children }: ListProps) {
  if (!entries)
    return (
      <div className="w-full">
        <LoadingOrError error={error} retry={refresh} />
      </div>
    );
  if (entries.length === 0) {
    return <p className="w-full text-pretty rounded-lg border px-6 py-10 text-center text-muted">{empty}</p>;
  }
  return (
    <>
      <ul aria-label={label} className="w-full divide-y overflow-hidden rounded-lg border">
        {children}
      </ul>
      {hasMore && (
        <Button variant="quiet" className="w-full" onClick={loadMore}>
          Show more
        </Button>
      )}
    </>
  );
}

interface RowProps {
  about: Pick<InboxEntry, "item" | "comment" | "suggestion" | "text" | "created_at" | "created_by" | "token_name">;
  icon: ReactNode;
  /** Goes between the person and the item's title. */
  deed: string;
  isUnread?: boolean;
  onOpen?: () => void;
  children?: ReactNode;
}

export function Row({ about, icon, deed, isUnread, onOpen, children }: RowProps) {
  const { item, comment, suggestion, text, created_at, created_by, token_name } = about;
  const folder = folderOf(item.path);
  return (
    <li className="flex items-center gap-1 pr-2 hover:bg-panel">
      <ItemLink
        item={item}
        review={{ comment, suggestion }}
        onClick={onOpen}
        className="-outline-offset-2 flex min-w-0 flex-1 gap-3 rounded-lg py-2.5 pr-1 pl-3.5"
      >
        <span className={`mt-0.5 ${isUnread ? "text-accent" : "text-muted"}`}>{icon}</span>
        <span className="min-w-0">
          <span className={`wrap-anywhere line-clamp-3 ${isUnread ? "" : "text-muted"}`}>
            {isUnread && <span className="sr-only">Unread: </span>}
            <bdi className="font-medium text-ink">{created_by ?? "Someone"}</bdi>
            {token_name && <bdi> via {token_name}</bdi>} {deed} <bdi className="font-medium text-ink">{item.title}</bdi>
          </span>{" "}
          {text && (
            <span dir="auto" className={`wrap-anywhere mt-0.5 line-clamp-2 text-left ${isUnread ? "" : "text-muted"}`}>
              {text}
            </span>
          )}{" "}
          <span className="mt-0.5 block truncate text-muted text-xs">
            <Time at={created_at} />
            {folder && ` · ${folder}`}
          </span>
        </span>
      </ItemLink>
      {children}
    </li>
  );
}
