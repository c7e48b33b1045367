import { Time } from "@/app/_ui/time";
import type { Collection, Item } from "@/lib/client";
import { allOf, creditFor } from "@/lib/history/authors";
import { useLastChange } from "../_data/use-authors";
import { SuggestionLink } from "../_items/suggestion-link";

export function Byline({ collection, item }: { collection: Collection; item: Item }) {
  const { version, created_at, updated_at } = item;
  const { writers, entry } = useLastChange(collection, item);
  // An import's first version may bring two dates.
  const verb = version === 1 && created_at === updated_at ? "Created" : "Changed";
  return (
    <p className="mt-2 mb-7 text-[13px] text-muted">
      {(entry && creditFor(entry)) ?? (writers.length > 0 ? `${verb} by ${allOf(writers)}` : verb)}{" "}
      <Time at={updated_at} />
      {entry?.suggestion && <SuggestionLink id={entry.suggestion.id} className="ml-2 print:hidden" />}
    </p>
  );
}
