import { type KeyboardEvent, useEffect, useRef } from "react";
import type { HistoryEntry } from "@/lib/client";
import { keyOf } from "@/lib/history/entries";
import { nameOf, whoDid } from "./wording";

const times = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

export interface Selection {
  selected: HistoryEntry;
  onSelect: (entry: HistoryEntry) => void;
}

interface Props extends Selection {
  entry: HistoryEntry;
  isCurrent?: boolean;
  /** Set for a sitting, which → opens and ← closes. */
  onExpand?: (isOpen: boolean) => void;
}

/** Selects another of the rows that are shown, in whichever sitting it is. */
function move(event: KeyboardEvent<HTMLElement>) {
  const row = event.currentTarget;
  const rows = [...(row.closest("nav")?.querySelectorAll<HTMLElement>("[aria-current]") ?? [])];
  const index = rows.indexOf(row);
  const to = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  rows[to]?.focus();
  rows[to]?.click();
}

export function VersionRow({ entry, isCurrent, selected, onSelect, onExpand }: Props) {
  const isSelected = keyOf(entry) === keyOf(selected);
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  return (
    <button
      ref={row}
      type="button"
      tabIndex={isSelected ? 0 : -1}
      aria-current={isSelected}
      className="-outline-offset-2 block w-full cursor-pointer rounded-md px-2.5 py-1.5 text-left hover:bg-hover aria-[current=true]:bg-accent-soft"
      onClick={() => onSelect(entry)}
      onKeyDown={(event) =>
        event.key === "ArrowRight" || event.key === "ArrowLeft" ? onExpand?.(event.key === "ArrowRight") : move(event)
      }
    >
      <span className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-medium text-[13px]">{nameOf(entry)}</span>{" "}
        {isCurrent && <span className="text-accent text-xs">Current</span>}{" "}
        <time dateTime={entry.updated_at} className="ml-auto text-muted text-xs">
          {times.format(new Date(entry.updated_at))}
        </time>
      </span>{" "}
      {entry.message && (
        <span dir="auto" className="wrap-anywhere line-clamp-2 text-[13px]">
          {entry.message}
        </span>
      )}{" "}
      <span className="wrap-anywhere block text-muted text-xs">{whoDid(entry)}</span>
    </button>
  );
}
