import { useEffect, useId, useRef, useState } from "react";
import { messageOf } from "@/lib/client/error-message";
import { isComposing } from "@/lib/editor/browser/typing";
import type { Entry } from "./model/entries";
import { selectStem } from "./moving/names";

interface Props {
  entry: Entry;
  /** What this throws is shown, and the name stays to be mended. */
  onSubmit: (name: string) => Promise<void>;
  onCancel: () => void;
}

const bringIntoView = (message: HTMLElement | null) => void message?.scrollIntoView({ block: "nearest" });

/** A row's name while it is typed. Enter or leaving the field takes it, and Escape drops it. */
export function NameInput({ entry, onSubmit, onCancel }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();
  const [first] = useState(entry);
  const isDone = useRef(false);
  const errorId = useId();
  useEffect(() => {
    field.current?.focus({ preventScroll: true });
    if (field.current) selectStem(field.current, first.kind !== "folder");
  }, [first]);

  async function finish(name: string) {
    if (isDone.current) return;
    isDone.current = true;
    if (name === first.name) {
      // The field is about to go, and would take the focus with it.
      if (document.activeElement === field.current) field.current?.parentElement?.focus({ preventScroll: true });
      return onCancel();
    }
    try {
      await onSubmit(name);
    } catch (error) {
      isDone.current = false;
      setError(messageOf(error));
    }
  }

  return (
    <>
      <input
        ref={field}
        aria-label="Name"
        aria-invalid={!!error}
        aria-describedby={error && errorId}
        defaultValue={first.name}
        autoComplete="off"
        spellCheck={false}
        className="-outline-offset-1 relative h-7 w-full min-w-0 rounded border border-edge bg-canvas px-1 font-normal aria-invalid:outline-danger"
        onChange={() => setError(undefined)}
        // Switching to another window is not leaving the field.
        onBlur={({ target }) => document.activeElement !== target && !error && finish(target.value)}
        onKeyDown={({ key, nativeEvent, currentTarget }) => {
          if (isComposing(nativeEvent)) return;
          if (key === "Enter") void finish(currentTarget.value);
          if (key === "Escape") void finish(first.name);
        }}
      />
      {error && (
        <p
          ref={bringIntoView}
          id={errorId}
          role="alert"
          className="wrap-anywhere absolute inset-x-0 top-full z-10 rounded-md border border-danger bg-danger-soft px-2 py-1.5 font-normal text-danger text-xs"
        >
          {error}
        </p>
      )}
    </>
  );
}
