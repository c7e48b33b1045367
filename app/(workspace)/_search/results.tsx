import { CornerDownLeft, FileText, Newspaper } from "lucide-react";
import { useEffect, useLayoutEffect } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import { plural } from "@/app/_ui/plural";
import { Time } from "@/app/_ui/time";
import type { SearchHit } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { nounOf } from "@/lib/contract/collections";
import { addressOf, openAddress, readPathOf, usePreferredView } from "../_items/address";
import { ItemLink } from "../_items/item-link";
import { listId, optionId } from "./listbox-ids";
import { type Hit, useHits } from "./use-hits";

interface Props {
  words: string;
  active: number;
  /** Enter was pressed. It waits for the results of these very words. */
  entered: boolean;
  onActive: (index: number) => void;
  onCount: (count: number) => void;
  onOpened: () => void;
}

export function Results({ words, active, entered, onActive, onCount, onOpened }: Props) {
  const { answer, isCurrent, loadMore } = useHits(words);
  const hits = answer?.items ?? [];
  useLayoutEffect(() => {
    onCount(hits.length);
    if (active >= hits.length) onActive(0);
  }, [hits.length, active, onCount, onActive]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new words start the list from its top
  useEffect(() => {
    document.getElementById(optionId(active))?.scrollIntoView({ block: "nearest" });
  }, [active, answer?.words]);

  const view = usePreferredView();
  const chosen = entered && isCurrent ? hits[active] : undefined;
  useEffect(() => {
    if (!chosen) return;
    openAddress(chosen.passage ? readPathOf(chosen, chosen.passage) : addressOf(chosen, view));
    onOpened();
  }, [chosen, view, onOpened]);

  if (!answer) return <Loading />;
  const found = `${plural(hits.length, "result")}${answer.next ? " so far" : ""}`;
  return (
    <>
      {hits.length > 0 && (
        <div
          id={listId}
          role="listbox"
          tabIndex={-1}
          aria-label={answer.words ? "Results" : "Recently changed"}
          aria-busy={!isCurrent}
          className="min-h-0 scroll-py-2 overflow-y-auto p-2 outline-none"
          onScroll={({ currentTarget: list }) => {
            if (!answer.error && list.scrollTop + 2 * list.clientHeight > list.scrollHeight) loadMore();
          }}
        >
          {hits.map((hit, index) => (
            <ItemLink
              key={optionId(index)}
              id={optionId(index)}
              item={hit}
              find={hit.passage ?? undefined}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              className="group flex gap-3 rounded-lg px-2.5 py-2 aria-selected:bg-hover"
              onPointerMove={() => onActive(index)}
              onClick={onOpened}
            >
              <HitSummary hit={hit} />
            </ItemLink>
          ))}
        </div>
      )}
      {answer.error ? (
        <Notice tone="danger" className="m-2" actions={<Button onClick={loadMore}>Try again</Button>}>
          The search failed. {messageOf(answer.error)}
        </Notice>
      ) : (
        hits.length === 0 && (
          <p className="wrap-anywhere px-6 py-10 text-center text-muted">
            {answer.words
              ? `Nothing matches “${answer.words}”. Try fewer words, or look in the trash.`
              : "Nothing is here yet. Start a document, and you can find it here."}
          </p>
        )
      )}
      <div className="flex h-9 shrink-0 items-center justify-between border-t px-4.5 text-muted text-xs">
        <p aria-live="polite">{answer.words ? found : "Recently changed"}</p>
        <p className="max-sm:hidden">↑ ↓ to move · Enter to open · Esc to close</p>
      </div>
    </>
  );
}

function HitSummary({ hit }: { hit: Hit }) {
  const Icon = hit.collection === "documents" ? FileText : Newspaper;
  return (
    <>
      <Icon role="img" aria-label={nounOf(hit.collection)} className="mt-0.5 text-muted" />
      <span className="min-w-0 flex-1">
        <span dir="auto" className="block truncate text-left font-medium">
          <Marked text={hit.title} marks={hit.title_marks} />
        </span>
        <span className="block truncate text-muted text-xs">
          <Marked text={hit.path} marks={hit.path_marks} />
        </span>
        {hit.snippet && (
          <span dir="auto" className="wrap-anywhere mt-0.5 line-clamp-2 text-[13px] text-muted">
            <Marked text={hit.snippet} marks={hit.snippet_marks} />
          </span>
        )}
      </span>
      {hit.updated_at && (
        <span className="shrink-0 text-muted text-xs leading-5">
          <Time at={hit.updated_at} />
        </span>
      )}
      <CornerDownLeft className="invisible mt-0.5 text-muted group-aria-selected:visible max-sm:hidden" />
    </>
  );
}

function Marked({ text, marks = [] }: { text: string; marks?: SearchHit["title_marks"] }) {
  return (
    <>
      {marks.flatMap(([start, end], index) => [
        text.slice(marks[index - 1]?.[1], start),
        <mark key={start} className="rounded-xs bg-warning-soft font-semibold text-ink">
          {text.slice(start, end)}
        </mark>,
      ])}
      {text.slice(marks.at(-1)?.[1])}
    </>
  );
}
