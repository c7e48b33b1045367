import { usePathname } from "next/navigation";
import type { MouseEvent, ReactNode } from "react";
import { isModifiedClick } from "@/app/_ui/modified-click";

/** Opens a suggestion's review, or the list, over the item on screen. With nothing, closes it. The page keeps its place. */
export function showSuggestion(shown?: number | "all") {
  const url = new URL(location.href);
  for (const name of ["suggestion", "suggestions"]) url.searchParams.delete(name);
  if (shown === "all") url.searchParams.set("suggestions", "");
  else if (shown) url.searchParams.set("suggestion", `${shown}`);
  history.replaceState(null, "", url);
}

/** Leads to a suggestion of the item on screen. */
export function SuggestionLink({ id, className, children }: { id: number; className?: string; children?: ReactNode }) {
  const follow = (event: MouseEvent) => {
    if (isModifiedClick(event)) return;
    event.preventDefault();
    showSuggestion(id);
  };
  const style = children ? className : `whitespace-nowrap text-accent underline underline-offset-2 ${className}`;
  return (
    <a href={`${usePathname()}?suggestion=${id}`} className={style} onClickCapture={follow}>
      {children ?? `Suggestion ${id}`}
    </a>
  );
}
