import { inputStyle } from "@/app/_ui/field";
import type { ItemRef } from "@/lib/contract/collections";
import { useComments, usePart } from "./use-comments";

/** What was half written on an item that can no longer be read, to copy. It waits for the item to come back. */
export function UnsentComments({ item }: { item: ItemRef }) {
  const store = useComments(item).drafts;
  const drafts = usePart(store, (state) => state.drafts);
  return [...drafts]
    .filter(([, { text }]) => text.trim() !== "")
    .map(([slot, { text }]) => (
      <label key={slot} className="grid w-full gap-1.5 text-left text-muted">
        Your unsent comment
        <textarea readOnly dir="auto" rows={3} value={text} className={`${inputStyle} text-ink`} />
      </label>
    ));
}
