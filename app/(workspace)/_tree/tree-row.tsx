import { ChevronRight } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { EntryIcon, EntryLink } from "./entry-link";
import type { EntryRow, Row } from "./model/rows";

/** Deep levels share the last step, so that a name always has room. */
const indentOf = (level: number) => Math.min(level - 1, 7) * 12;

const notes = { empty: "Nothing here yet", loading: "Loading…", failed: "Could not load. Trying again…" };

export function NoteRow({ row, style, ...props }: ComponentProps<"div"> & { row: Exclude<Row, EntryRow> }) {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: a tree holds only items, and the keys pass over this one
    <div
      role="treeitem"
      aria-level={row.level}
      aria-disabled
      className="absolute inset-x-0 flex items-center text-[13px] text-muted"
      style={{ ...style, paddingLeft: indentOf(row.level) + 8 }}
      {...props}
    >
      <span className="truncate">{notes[row.note]}</span>
    </div>
  );
}

interface Props extends ComponentProps<"div"> {
  row: EntryRow;
  isOpen: boolean;
  showsName: boolean;
  hasDraft: boolean;
  /** Makes room for the button of its menu. */
  hasButton: boolean;
  /** In the folder that a drag would drop into. */
  isTarget: boolean;
  onToggle: () => void;
  /** Stands in place of the label. */
  input?: ReactNode;
}

export function TreeRow(props: Props) {
  const { row, isOpen, showsName, hasDraft, hasButton, isTarget, onToggle, input, style, ...rest } = props;
  const { entry, level, expanded } = row;
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    if (!expanded || isOpen) onToggle();
  };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree gives each row its tabIndex
    <div
      role="treeitem"
      aria-level={level}
      aria-posinset={row.siblings < 0 ? undefined : row.position}
      aria-setsize={row.siblings}
      aria-expanded={expanded}
      aria-selected={isOpen}
      className={`-outline-offset-2 absolute inset-x-0 flex items-center gap-1.5 text-[13px] aria-selected:font-medium [&>svg]:text-muted ${isTarget ? "bg-accent-soft" : "rounded-md hover:bg-hover aria-selected:bg-hover"} ${hasButton && !input ? "pr-8 touch:pr-11" : "pr-2"}`}
      style={{ ...style, paddingLeft: indentOf(level) + 8 }}
      {...rest}
    >
      {expanded === undefined ? (
        <EntryIcon entry={entry} />
      ) : (
        <span
          aria-hidden
          data-toggle
          className="-ml-2 -mr-1.5 touch:-ml-3.5 touch:-mr-3.5 relative z-1 grid h-full w-7.5 touch:w-11 shrink-0 cursor-pointer items-center pl-2 touch:pl-3.5 text-muted hover:text-ink"
          onClick={onToggle}
        >
          <ChevronRight className={expanded ? "rotate-90" : ""} />
        </span>
      )}
      {input ?? (
        <EntryLink
          entry={entry}
          showsName={showsName}
          title={entry.kind === "item" ? `${entry.title}\n${entry.path}` : entry.path}
          tabIndex={-1}
          draggable={false}
          aria-current={isOpen && "page"}
          onClick={expanded === undefined ? undefined : follow}
        />
      )}
      {hasDraft && (
        <span
          aria-hidden
          title="Has a draft in this browser"
          className="relative ml-auto size-1.5 shrink-0 rounded-full bg-warning"
        />
      )}
    </div>
  );
}
