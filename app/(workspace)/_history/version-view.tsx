import { BookOpen, RotateCcw, Undo2 } from "lucide-react";
import { useCallback, useState } from "react";
import { Button } from "@/app/_ui/button";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { Time } from "@/app/_ui/time";
import { useLoaded } from "@/app/_ui/use-loaded";
import type { ItemRef, VersionSummary } from "@/lib/client";
import { allOf, authorsOf } from "@/lib/history/authors";
import { compareInBackground } from "@/lib/history/compare-in-background";
import { client } from "../_data/client";
import { DiffView } from "./diff-view";
import { useLayout } from "./use-layout";
import type { Revert } from "./use-revert-plan";
import { whoDid } from "./version-list";

const VersionPage = onDemand(async () => (await import("./version-page")).VersionPage, Loading);

interface Props {
  item: ItemRef;
  versions: VersionSummary[];
  selected: VersionSummary;
  /** Missing for the first version. */
  previous?: number;
  /** Missing when this person may not change the item. */
  onRevert?: (revert: Revert) => void;
}

/** One version, compared with the one before it or with any other. */
export function VersionView({ item: { collection, id }, versions, selected, previous = 0, onRevert }: Props) {
  const { version } = selected;
  const [pinned, setPinned] = useState(0);
  const other = pinned && pinned !== version ? pinned : previous;
  const [older, newer] = [Math.min(version, other), Math.max(version, other)];
  const authors = authorsOf(versions.filter((entry) => entry.version > older && entry.version <= newer).reverse());
  const { layout, layoutSwitch } = useLayout();
  const [asPage, setAsPage] = useState(false);

  const load = useCallback(
    async (signal: AbortSignal) => {
      const read = (number: number) => client[collection].version(id, number, { signal });
      const [before, after] = await Promise.all([older ? read(older) : { title: "", body: "" }, read(newer)]);
      return compareInBackground(before, after, signal);
    },
    [collection, id, older, newer],
  );
  const { value: comparison, ...loading } = useLoaded(load);

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2.5 sm:pl-7">
        <div className="min-w-0 flex-1 max-md:sr-only">
          <h3 className="font-semibold">Version {version}</h3>
          <p className="truncate text-muted text-xs">
            {whoDid(selected)} <Time at={selected.updated_at} clock />
          </p>
        </div>
        <label className="flex min-w-0 items-center gap-2 whitespace-nowrap text-[13px] text-muted max-md:flex-1">
          Compare with
          <select
            className="h-8 w-42 min-w-0 rounded-md border border-edge bg-raised px-1.5 text-ink"
            value={pinned === version ? 0 : pinned}
            onChange={({ target }) => setPinned(Number(target.value))}
          >
            <option value={0}>{previous ? "the one before" : "an empty page"}</option>
            {versions.map((entry, index) => (
              <option key={entry.version} value={entry.version} disabled={entry === selected}>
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
      <div className="flex min-h-0 flex-1 flex-col">
        {asPage ? (
          <VersionPage key={version} item={{ collection, id }} version={version} />
        ) : comparison ? (
          <DiffView
            comparison={comparison}
            layout={layout}
            names={[older ? `Version ${older}` : "An empty page", `Version ${newer}`]}
          />
        ) : (
          <LoadingOrError {...loading} />
        )}
      </div>
      <div className="flex min-h-14 shrink-0 flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5 sm:pl-7">
        <p
          className={`mr-auto text-[13px] text-muted ${onRevert && other === previous ? "max-sm:sr-only" : "max-sm:basis-full"}`}
        >
          {older ? `Changes from version ${older} to version ${newer}` : "The first version"}
          {authors.length > 0 && `, by ${allOf(authors)}`}
        </p>
        {!onRevert && <p className="text-[13px] text-muted">You can read this history, but not change it.</p>}
        {onRevert && (
          <>
            <Button
              // What is undone must be what is shown.
              disabled={asPage || !previous || other !== previous || comparison?.changed === false}
              className="max-sm:flex-1"
              onClick={() => onRevert({ kind: "undo", version, previous })}
            >
              <Undo2 className="max-sm:hidden" /> Undo this change
            </Button>
            <Button
              disabled={selected === versions[0]}
              className="max-sm:flex-1"
              onClick={() => onRevert({ kind: "restore", version })}
            >
              <RotateCcw className="max-sm:hidden" /> Restore this version
            </Button>
          </>
        )}
      </div>
    </div>
  );
}
