import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronsUpDown } from "lucide-react";
import { memo, useCallback, useRef, useState } from "react";
import { plural } from "@/app/_ui/plural";
import { type Comparison, type Row, type TextRow, unchangedRows } from "@/lib/history/rows";
import type { DiffPart } from "@/lib/merge";
import { proseStyle } from "../_conflict/marked-text";

export type Layout = "inline" | "split";

interface Props {
  comparison: Comparison;
  layout: Layout;
  /** The names of the older and the newer text. */
  names: [string, string];
}

const guessHeight = (row: Row | undefined) =>
  row && row.kind !== "fold" ? 26 + row.parts.reduce((sum, { text }) => sum + text.length / 4, 0) : 36;

const keyed = (rows: Row[], prefix: string) => rows.map((row, index) => ({ row, key: prefix + index }));

/** Draws only the rows in view, so that a document of any length scrolls smoothly. One instance shows one comparison. */
export function DiffView({ comparison: { title, body, changed }, layout, names }: Props) {
  const [rows, setRows] = useState(() => keyed(title ? [title, ...body] : body, ""));
  // A row keeps its key, and so its measured height, when a fold above it opens.
  const keyOf = useCallback((index: number) => rows[index]?.key ?? index, [rows]);
  const scroller = useRef<HTMLElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => guessHeight(rows[index]?.row),
    getItemKey: keyOf,
    overscan: 8,
    paddingStart: 12,
    paddingEnd: 24,
  });
  const unfold = (index: number, text: string) => {
    setRows(rows.slice(0, index).concat(keyed(unchangedRows(text), `${rows[index]?.key}.`), rows.slice(index + 1)));
    scroller.current?.focus();
  };
  const isSplit = layout === "split" && changed;

  return (
    <>
      {isSplit && (
        <div className="grid shrink-0 grid-cols-2 divide-x overflow-hidden border-b font-medium text-muted text-xs [scrollbar-gutter:stable] *:truncate *:px-7 *:py-1.5">
          <p>{names[0]}</p>
          <p>{names[1]}</p>
        </div>
      )}
      <section
        ref={scroller}
        aria-label="Changes"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="-outline-offset-2 min-h-0 flex-1 overflow-y-auto [scrollbar-gutter:stable]"
      >
        {!changed && (
          <p className="px-7 pt-4 text-[13px] text-muted italic">The title and text are the same in both.</p>
        )}
        <div className={`relative ${isSplit ? "" : "mx-auto max-w-3xl"}`} style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ key, index, start }) => {
            const row = rows[index]?.row as Row;
            return (
              <div
                key={key}
                ref={virtual.measureElement}
                data-index={index}
                className={`absolute inset-x-0 ${row === title ? "pb-2 font-semibold text-lg" : ""}`}
                style={{ top: start }}
              >
                {row.kind === "fold" ? (
                  <button
                    type="button"
                    className="-outline-offset-2 my-1 flex h-7 w-full cursor-pointer items-center gap-1.5 bg-panel px-1.75 text-muted text-xs hover:bg-hover"
                    onClick={() => unfold(index, row.text)}
                  >
                    <ChevronsUpDown className="size-3.5" /> Show {plural(row.lines, "unchanged line")}
                  </button>
                ) : (
                  <PassageRow passage={row} isSplit={isSplit} />
                )}
              </div>
            );
          })}
        </div>
      </section>
    </>
  );
}

const PassageRow = memo(function PassageRow({ passage: { parts }, isSplit }: { passage: TextRow; isSplit: boolean }) {
  if (!isSplit) return <Cell parts={parts} />;
  return (
    <div className="grid grid-cols-2 divide-x">
      <Cell parts={parts.filter(({ kind }) => kind !== "added")} />
      <Cell parts={parts.filter(({ kind }) => kind !== "removed")} />
    </div>
  );
});

function Cell({ parts }: { parts: DiffPart[] }) {
  const [added, removed] = ["added", "removed"].map((kind) => parts.some((part) => part.kind === kind));
  return (
    <div className="flex min-w-0 pr-4 sm:pr-7">
      <span aria-hidden className="w-7 shrink-0 select-none text-center font-normal text-muted leading-relaxed">
        {added ? (removed ? "±" : "+") : removed && "−"}
      </span>
      <p dir="auto" className={`min-w-0 flex-1 ${proseStyle}`}>
        <Marked parts={parts} />
      </p>
    </div>
  );
}

/** A change of line ends alone would otherwise be invisible. */
const visible = (text: string) => (text.trim() ? text : text.replaceAll("\r", "␍").replaceAll("\n", "↵\n"));

const marks = {
  added: { Tag: "ins", style: "bg-success-soft decoration-success underline-offset-3 [del+&]:ml-1" },
  removed: { Tag: "del", style: "bg-danger-soft decoration-danger" },
} as const;

/** Added words are underlined and removed words struck through, so colour only repeats it. */
export function Marked({ parts }: { parts: DiffPart[] }) {
  return parts.map(({ kind, text }, index) => {
    if (kind === "same") return text;
    const { Tag, style } = marks[kind];
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a part is its place in the row
      <Tag key={index} className={`rounded-xs box-decoration-clone py-px decoration-[1.5px] ${style}`}>
        {visible(text)}
      </Tag>
    );
  });
}
