import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { plural } from "@/app/_ui/plural";
import type { HistoryEntry, ItemRef } from "@/lib/client";
import { firstVersionOf } from "@/lib/history/entries";
import { useVersions } from "./use-versions";
import { type Selection, VersionRow } from "./version-row";

interface Props extends Selection {
  item: ItemRef;
  entry: HistoryEntry;
  isCurrent: boolean;
}

function lengthOf({ group, updated_at }: HistoryEntry) {
  const minutes = Math.round((Date.parse(updated_at) - Date.parse(group?.started_at ?? updated_at)) / 60_000);
  return `${group?.versions} versions${minutes > 0 ? ` in ${plural(minutes, "minute")}` : ""}`;
}

/** A sitting as one entry. Its versions are read only once it is opened. */
export function SittingRows({ item, entry, isCurrent, ...selection }: Props) {
  const { selected, onSelect } = selection;
  const [isExpanded, setExpanded] = useState(false);
  const hasSelection = selected.sitting === entry.sitting;
  const isOpen = isExpanded || (hasSelection && !selected.group);

  function expand(isOpen: boolean) {
    setExpanded(isOpen);
    if (!isOpen && hasSelection) onSelect(entry);
  }

  return (
    <>
      <VersionRow entry={entry} isCurrent={isCurrent} onExpand={expand} {...selection} />
      <button
        type="button"
        tabIndex={hasSelection ? 0 : -1}
        aria-expanded={isOpen}
        className="-outline-offset-2 mb-1 flex min-h-6 touch:min-h-11 w-full cursor-pointer items-center gap-1 rounded-md px-1.5 text-muted text-xs hover:bg-hover hover:text-ink"
        onClick={() => expand(!isOpen)}
      >
        <ChevronRight className={isOpen ? "rotate-90" : ""} /> {lengthOf(entry)}
      </button>
      {isOpen && <Versions item={item} sitting={firstVersionOf(entry)} {...selection} />}
    </>
  );
}

function Versions({ item, sitting, ...selection }: Selection & { item: ItemRef; sitting: number }) {
  const { entries, error, refresh, hasMore, loadMore } = useVersions(item, sitting);
  return (
    <div className="mb-1 ml-3.5 border-l pl-1.5">
      {!entries && <LoadingOrError error={error} retry={refresh} />}
      {entries?.map((entry) => (
        <VersionRow key={entry.version} entry={entry} {...selection} />
      ))}
      {hasMore && (
        <Button variant="quiet" className="w-full" onClick={loadMore}>
          Show more of this sitting
        </Button>
      )}
    </div>
  );
}
