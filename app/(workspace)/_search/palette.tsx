import { Search, X } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { focusContent, rememberCaret } from "@/app/_ui/focus";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { limits } from "@/lib/contract/limits";
import { isComposing } from "@/lib/editor/browser/typing";
import { listId, optionId } from "./listbox-ids";

export const Results = onDemand(async () => (await import("./results")).Results, Loading);

/**
 * Only the results load on demand. The field is there at once, or the first keys would land in the open document.
 * The browser's own dialog keeps Radix out of the first download.
 */
export function Palette({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const [count, setCount] = useState(0);
  const [entered, setEntered] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    const restoreCaret = rememberCaret();
    element?.showModal();
    return () => {
      // Closing it gives the focus back, but Chromium may leave the field without its caret, deaf to keys.
      element?.close();
      restoreCaret();
    };
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    // These keys also pick and confirm words in an input method.
    if (isComposing(event.nativeEvent)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step) setActive(count && (active + step + count) % count);
    setEntered(!step);
  }

  function leave() {
    dialog.current?.close();
    focusContent();
    onClose();
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={dialog}
      aria-label="Search"
      className="pointer-events-auto mx-auto mt-2 max-h-[min(36rem,80dvh)] w-[calc(100vw-1rem)] max-w-2xl flex-col overflow-hidden rounded-xl border bg-raised text-ink shadow-float outline-none backdrop:bg-scrim open:flex motion-safe:animate-appear sm:mt-[12dvh]"
      onCancel={onClose}
      onClick={(event) => event.target === event.currentTarget && event.detail <= 1 && onClose()}
    >
      <div className="flex h-13 shrink-0 items-center gap-3 border-b pr-2.5 pl-4.5">
        <Search className="text-muted" />
        <input
          role="combobox"
          aria-label="Search"
          aria-autocomplete="list"
          aria-expanded={count > 0}
          aria-controls={count > 0 ? listId : undefined}
          aria-activedescendant={count > 0 ? optionId(active) : undefined}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          enterKeyHint="go"
          maxLength={limits.queryCharacters}
          placeholder="Search documents and articles…"
          className="h-full min-w-0 flex-1 text-base outline-none"
          value={typed}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setTyped(target.value);
            setActive(0);
            setEntered(false);
          }}
        />
        <IconButton label="Close" onClick={onClose}>
          <X />
        </IconButton>
      </div>
      <Results
        words={typed.trim()}
        active={active}
        entered={entered}
        onActive={setActive}
        onCount={setCount}
        onOpened={leave}
      />
    </dialog>
  );
}
