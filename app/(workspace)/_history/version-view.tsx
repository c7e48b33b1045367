import { BookOpen, RotateCcw, Undo2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { Time } from "@/app/_ui/time";
import type { HistoryEntry, ItemRef } from "@/lib/client";
import { SuggestionLink } from "../_items/suggestion-link";
import { DiffView } from "./diff-view";
import { useComparison } from "./use-comparison";
import { useLayout } from "./use-layout";
import type { Revert } from "./use-revert-plan";
import { nameOf, whoDid } from "./wording";

const VersionPage = onDemand(async () => (await import("./version-page")).VersionPage, Loading);

interface Props {
  item: ItemRef;
  entries: HistoryEntry[];
  selected: HistoryEntry;
  /** Missing or 0 for the first version. */
  previous?: number;
  /** Missing when this person may not change the item. */
  onRevert?: (revert: Revert) => void;
}

/** One version or a whole sitting, compared with the version before it or with any other. */
export function VersionView({ item, entries, selected, previous = 0, onRevert }: Props) {
  const { version } = selected;
  const [pinned, setPinned] = useState(0);
  const other = pinned && pinned !== version ? pinned : previous;
  const { layout, layoutSwitch } = useLayout();
  const [asPage, setAsPage] = useState(false);

  const { value: shown, ...loading } = useComparison(item, selected, previous, other);

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2.5 sm:pl-7">
        <div className="min-w-0 flex-1 max-md:sr-only">
          <h3 className="font-semibold">{nameOf(selected)}</h3>
          <p className="truncate text-muted text-xs">
            {whoDid(selected)} <Time at={selected.updated_at} clock />
          </p>
        </div>
        {selected.suggestion && <SuggestionLink id={selected.suggestion.id} className="text-[13px]" />}
        <label className="flex min-w-0 items-center gap-2 whitespace-nowrap text-[13px] text-muted max-md:flex-1">
          Compare with
          <select
            className="h-8 w-42 min-w-0 rounded-md border border-edge bg-raised px-1.5 text-ink"
            value={pinned === version ? 0 : pinned}
            onChange={({ target }) => setPinned(Number(target.value))}
          >
            <option value={0}>{previous ? "the one before" : "an empty page"}</option>
            {entries.map((entry, index) => (
              <option key={entry.version} value={entry.version} disabled={entry.version === version}>
                version {entry.version}
                {index === 0 && " (current)"}
              </option>
            ))}
          </select>
        </label>
        {!asPage && layoutSwitch}
        <Button variant="quiet" className="max-lg:px-2" aria-pressed={asPage} onClick={() => setAsPage(!asPage)}>
          <BookOpen /> <span className="max-lg:sr-only">As a page</span>
        </Button>
      </div>
      {selected.message && (
        <section
          aria-label="Message"
          dir="auto"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          tabIndex={0}
          className="wrap-anywhere -outline-offset-2 max-h-24 shrink-0 overflow-y-auto whitespace-pre-line border-b px-4 py-2 text-[13px] sm:px-7"
        >
          {selected.message}
        </section>
      )}
      <div className="flex min-h-0 flex-1 flex-col">
        {asPage ? (
          <VersionPage key={version} item={item} version={version} />
        ) : shown ? (
          <DiffView comparison={shown.comparison} layout={layout} names={shown.names} />
        ) : (
          <LoadingOrError {...loading} />
        )}
      </div>
      <div className="flex min-h-14 shrink-0 flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5 sm:pl-7">
        <p
          className={`mr-auto text-[13px] text-muted ${onRevert && other === previous ? "max-sm:sr-only" : "max-sm:basis-full"}`}
        >
          {shown?.summary}
        </p>
        {!onRevert && <p className="text-[13px] text-muted">You can read this history, but not change it.</p>}
        {onRevert && (
          <>
            <Button
              // What is undone must be what is shown.
              disabled={asPage || !previous || other !== previous || shown?.comparison.changed === false}
              className="max-sm:flex-1"
              onClick={() => onRevert({ kind: "undo", entry: selected, previous })}
            >
              <Undo2 className="max-sm:hidden" /> Undo this {selected.group ? "sitting" : "change"}
            </Button>
            <Button
              disabled={version === entries[0]?.version}
              className="max-sm:flex-1"
              onClick={() => onRevert({ kind: "restore", entry: selected })}
            >
              <RotateCcw className="max-sm:hidden" /> Restore {selected.group ? `version ${version}` : "this version"}
            </Button>
          </>
        )}
      </div>
    </div>
  );
}
