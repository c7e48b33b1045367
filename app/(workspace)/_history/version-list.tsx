import { Fragment, type KeyboardEvent, useEffect, useRef } from "react";
import { Button } from "@/app/_ui/button";
import type { VersionSummary } from "@/lib/client";

const verbs: Record<VersionSummary["action"], string> = {
  created: "Created",
  edited: "Edited",
  merged: "Merged",
  trashed: "Moved to the trash",
  restored: "Restored",
  recovered: "Recovered from a backup",
};

function deedOf({ action, restored_from, undid, moved }: VersionSummary): string {
  if (undid) return `Undid version ${undid}`;
  if (restored_from) return `Restored from ${restored_from === "trash" ? "the trash" : `version ${restored_from}`}`;
  if (moved)
    return ["Moved", moved.from && `from ${moved.from}`, moved.to && `to ${moved.to}`].filter(Boolean).join(" ");
  return verbs[action];
}

export const whoDid = (entry: VersionSummary) =>
  entry.updated_by ? `${deedOf(entry)}${entry.undid ? "," : ""} by ${entry.updated_by}` : deedOf(entry);

const days = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });
const times = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dayOf = (version: VersionSummary | undefined) => version && days.format(new Date(version.updated_at));

interface Props {
  versions: VersionSummary[];
  selected: number;
  onSelect: (version: number) => void;
  onMore?: () => void;
}

/** One stop for Tab. The arrow keys move within it. */
export function VersionList({ versions, selected, onSelect, onMore }: Props) {
  const current = useRef<HTMLButtonElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `current` follows the selection
  useEffect(() => {
    if (current.current?.parentElement?.contains(document.activeElement)) current.current.focus();
    current.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  const move = (event: KeyboardEvent, index: number) => {
    const to = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: versions.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    onSelect(versions[to]?.version ?? selected);
  };

  return (
    <nav aria-label="Versions" className="min-h-0 flex-1 scroll-py-8 overflow-y-auto px-2 pb-2">
      {versions.map((entry, index) => {
        const isSelected = entry.version === selected;
        return (
          <Fragment key={entry.version}>
            {dayOf(entry) !== dayOf(versions[index - 1]) && (
              <h3 className="px-2.5 pt-3 pb-1 font-medium text-muted text-xs">{dayOf(entry)}</h3>
            )}
            <button
              ref={isSelected ? current : undefined}
              type="button"
              tabIndex={isSelected ? 0 : -1}
              aria-current={isSelected}
              className="-outline-offset-2 block w-full cursor-pointer rounded-md px-2.5 py-1.5 text-left hover:bg-hover aria-[current=true]:bg-accent-soft"
              onClick={() => onSelect(entry.version)}
              onKeyDown={(event) => move(event, index)}
            >
              <span className="flex items-baseline gap-2">
                <span className="font-medium text-[13px]">Version {entry.version}</span>{" "}
                {index === 0 && <span className="text-accent text-xs">Current</span>}{" "}
                <time dateTime={entry.updated_at} className="ml-auto text-muted text-xs">
                  {times.format(new Date(entry.updated_at))}
                </time>
              </span>{" "}
              <span className="wrap-anywhere block text-muted text-xs">{whoDid(entry)}</span>
            </button>
          </Fragment>
        );
      })}
      {onMore && (
        <Button variant="quiet" className="mt-1 w-full" onClick={onMore}>
          Show older versions
        </Button>
      )}
    </nav>
  );
}
