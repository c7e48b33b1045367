import { FileDiff } from "lucide-react";
import { Button } from "@/app/_ui/button";
import type { ItemRef } from "@/lib/client";
import { showSuggestion } from "../_items/suggestion-link";
import { useOpenSuggestions } from "./use-suggestions";

/** Shows only while the item has open suggestions. */
export function SuggestionsButton({ item }: { item: ItemRef }) {
  const { open } = useOpenSuggestions(item);
  if (!open?.length) return null;
  return (
    <Button
      variant="quiet"
      className="px-1.5! sm:px-2!"
      title="Suggestions"
      aria-label={`Suggestions, ${open.length} open`}
      aria-haspopup="dialog"
      onClick={() => showSuggestion("all")}
    >
      <FileDiff className="text-accent" />
      <span className="icons-only:hidden max-xl:hidden">Suggestions</span>
      <span className="text-accent tabular-nums">{open.length}</span>
    </Button>
  );
}
