import { Search } from "lucide-react";
import { useEffect, useState } from "react";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { isApple, isLetter } from "@/app/_ui/use-shortcut";
import { Palette, Results } from "./palette";

const openEvent = "keepboth:search";

function isShortcut(event: KeyboardEvent) {
  // On a Mac, Ctrl+K deletes to the end of the line.
  if (!(event.metaKey || (event.ctrlKey && !isApple())) || event.altKey || event.shiftKey) return false;
  // With text selected in the editor, it makes a link.
  return isLetter(event, "k") && !(event.target instanceof Element && event.target.closest("[data-takes-link-key]"));
}

export function SearchButton() {
  return (
    <button
      type="button"
      data-closes-drawer
      aria-keyshortcuts={isApple() ? "Meta+K" : "Control+K"}
      className={sidebarRowStyle}
      onPointerEnter={Results.preload}
      onClick={() => dispatchEvent(new Event(openEvent))}
    >
      <Search /> Search
      <kbd aria-hidden className="ml-auto font-sans text-muted text-xs max-md:hidden">
        {isApple() ? "⌘K" : "Ctrl K"}
      </kbd>
    </button>
  );
}

/** Shows the palette when the shortcut or a SearchButton asks for it. */
export function SearchLauncher() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      if (!isShortcut(event)) return;
      event.preventDefault();
      // Another dialog would go on holding the keys.
      if (!event.repeat && !document.querySelector("[role=dialog]")) setOpen((open) => !open);
    };
    addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    addEventListener(openEvent, () => setOpen(true), listening);
    return () => listening.abort();
  }, []);
  return open && <Palette onClose={() => setOpen(false)} />;
}
