import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { Time } from "@/app/_ui/time";
import { type ItemRef, nounOf, pathOf } from "@/lib/contract/collections";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { client } from "../_data/client";
import { usePages } from "../_data/use-pages";
import { SuggestionLink, showSuggestion } from "../_items/suggestion-link";
import { useOpenSuggestions, useSuggestionChanges } from "./use-suggestions";
import { whoDecided, whoSuggested } from "./wording";

export function ListDialog({ item }: { item: ItemRef }) {
  const { open, ...loading } = useOpenSuggestions(item);
  const { entries, hasMore, loadMore, refresh, error } = usePages(
    `${pathOf(item)}/suggestions`,
    (cursor) => client[item.collection].suggestions(item.id).list({ cursor }).page(),
    () => false,
  );
  useSuggestionChanges(item, refresh);
  const description = `Changes that were proposed for this ${nounOf(item.collection)}. They count once an editor accepts them.`;
  return (
    <Dialog title="Suggestions" description={description} onClose={() => showSuggestion()}>
      <div className="grid grid-cols-1 gap-4">
        {open ? <Group name="Open" entries={open} /> : <LoadingOrError {...loading} />}
        {open?.length === 0 && <p className="text-muted">None is open. To make one, choose Suggest in the menu.</p>}
        {entries && <Group name="Decided" entries={entries.filter(({ state }) => state !== "open")} />}
        {open && error && <LoadingOrError error={error} retry={refresh} />}
        {hasMore && <Button onClick={loadMore}>Show older</Button>}
      </div>
    </Dialog>
  );
}

function Group({ name, entries }: { name: string; entries: SuggestionSummary[] }) {
  if (entries.length === 0) return null;
  return (
    <section aria-label={name}>
      <h3 className="mb-2 font-medium text-muted text-xs">{name}</h3>
      <ul className="divide-y overflow-hidden rounded-lg border">
        {entries.map((entry) => (
          <li key={entry.id}>
            <SuggestionLink id={entry.id} className="-outline-offset-2 block px-3 py-2.5 hover:bg-panel">
              <span dir="auto" className="wrap-anywhere line-clamp-2 font-medium">
                {entry.message ?? `Suggestion ${entry.id}`}
              </span>{" "}
              <span className="wrap-anywhere block text-muted text-xs">
                {whoSuggested(entry)} <Time at={entry.created_at} />
                {entry.state !== "open" && ` · ${whoDecided(entry)}`}
              </span>
            </SuggestionLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
