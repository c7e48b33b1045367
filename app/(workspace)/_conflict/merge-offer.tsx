import { useMergePreference } from "../_data/use-merge-preference";

export function MergeOffer() {
  const [isQuiet, setQuiet] = useMergePreference();
  return (
    <label className="mb-4 flex cursor-pointer items-center gap-2.5 rounded-lg bg-panel px-3 py-2.5">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-accent"
        checked={isQuiet}
        onChange={(event) => setQuiet(event.target.checked)}
      />
      From now on, merge without asking when nothing overlaps
    </label>
  );
}
