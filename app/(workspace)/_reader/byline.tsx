import { Time } from "@/app/_ui/time";
import type { Collection, Item } from "@/lib/client";
import { allOf } from "@/lib/history/authors";
import { useLastWriters } from "../_data/use-authors";

export function Byline({ collection, item }: { collection: Collection; item: Item }) {
  const { version, created_at, updated_at } = item;
  const writers = useLastWriters(collection, item);
  // An import's first version may bring two dates.
  const verb = version === 1 && created_at === updated_at ? "Created" : "Changed";
  return (
    <p className="mt-2 mb-7 text-[13px] text-muted">
      {verb} {writers.length > 0 && `by ${allOf(writers)} `}
      <Time at={updated_at} />
    </p>
  );
}
