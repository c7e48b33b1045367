import { Fragment } from "react";
import { Button } from "@/app/_ui/button";
import type { HistoryEntry, ItemRef } from "@/lib/client";
import { keyOf } from "@/lib/history/entries";
import { SittingRows } from "./sitting-rows";
import { type Selection, VersionRow } from "./version-row";

const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });
const dayOf = (entry: HistoryEntry | undefined) => entry && days.format(new Date(entry.updated_at));

interface Props extends Selection {
  item: ItemRef;
  entries: HistoryEntry[];
  onMore?: () => void;
}

/** Tab stops at the selected entry. The arrow keys move within the list. */
export function VersionList({ item, entries, onMore, ...selection }: Props) {
  return (
    <nav aria-label="Versions" className="min-h-0 flex-1 scroll-py-8 overflow-y-auto px-2 pb-2">
      {entries.map((entry, index) => (
        <Fragment key={keyOf(entry)}>
          {dayOf(entry) !== dayOf(entries[index - 1]) && (
            <h3 className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{dayOf(entry)}</h3>
          )}
          {entry.group ? (
            <SittingRows item={item} entry={entry} isCurrent={index === 0} {...selection} />
          ) : (
            <VersionRow entry={entry} isCurrent={index === 0} {...selection} />
          )}
        </Fragment>
      ))}
      {onMore && (
        <Button variant="quiet" className="mt-1 w-full" onClick={onMore}>
          Show older versions
        </Button>
      )}
    </nav>
  );
}
