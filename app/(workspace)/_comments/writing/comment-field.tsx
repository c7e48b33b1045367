import { type ComponentProps, type KeyboardEvent, type RefObject, useId, useLayoutEffect, useState } from "react";
import { inputStyle } from "@/app/_ui/field";
import type { ItemRef, Person } from "@/lib/client";
import { isComposing } from "@/lib/editor/browser/typing";
import { mentionOf, offerAt } from "@/lib/editor/comments/mentions";
import { PersonLabel } from "./person-label";
import { useColleagues } from "./use-colleagues";

interface Props extends Omit<ComponentProps<"textarea">, "onChange" | "ref"> {
  item: ItemRef;
  value: string;
  onChange: (text: string) => void;
  ref: RefObject<HTMLTextAreaElement | null>;
}

/** A field that grows with its text, and in which `@` offers people. */
export function CommentField({ item, value, onChange, ref, ...field }: Props) {
  const id = useId();
  const { everyone, others, canRead } = useColleagues(item);
  /** Set by typing, so that moving the caret over a mention offers nothing. */
  const [caret, setCaret] = useState<number>();
  const [nth, setNth] = useState(0);
  const offer = caret === undefined ? undefined : offerAt(value, caret, others);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the text decides the height
  useLayoutEffect(() => {
    const area = ref.current as HTMLTextAreaElement;
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + 2}px`;
  }, [ref, value]);

  // Before a dialog around it, which listens on the document.
  const isOffering = !!offer;
  useLayoutEffect(() => {
    if (!isOffering) return;
    const close = (event: globalThis.KeyboardEvent) => {
      if (event.key !== "Escape" || isComposing(event)) return;
      event.stopPropagation();
      setCaret(undefined);
    };
    addEventListener("keydown", close, true);
    return () => removeEventListener("keydown", close, true);
  }, [isOffering]);

  function choose(person: Person) {
    ref.current?.setSelectionRange(offer?.from ?? 0, caret ?? 0);
    // The one way to change a field's text that its undo history takes note of.
    document.execCommand("insertText", false, `${mentionOf(person, everyone)} `);
    setCaret(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!offer || isComposing(event.nativeEvent) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { length } = offer.offered;
    const step = { ArrowDown: 1, ArrowUp: length - 1 }[event.key];
    if (step !== undefined) setNth((nth + step) % length);
    else if (event.key === "Enter" || event.key === "Tab") choose(offer.offered[nth % length] as Person);
    else return;
    event.preventDefault();
  }

  return (
    <div>
      <textarea
        ref={ref}
        rows={1}
        dir="auto"
        {...field}
        value={value}
        className={`${inputStyle} max-h-60 resize-none text-sm touch:text-base`}
        aria-autocomplete={others.length > 0 ? "list" : undefined}
        aria-controls={offer && id}
        aria-activedescendant={offer && `${id}-${nth}`}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionEnd);
          setNth(0);
        }}
        onSelect={({ currentTarget }) => setCaret((at) => (at === currentTarget.selectionEnd ? at : undefined))}
        onBlur={() => setCaret(undefined)}
        onKeyDown={onKeyDown}
      />
      {offer && (
        <div
          id={id}
          ref={scrollIntoView}
          role="listbox"
          aria-label="People"
          className="mt-1 rounded-lg border bg-raised p-1"
        >
          {offer.offered.map((person, index) => (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the field keeps the focus, and has the keys
            <div
              key={person.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === nth}
              className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1 text-[13px] hover:bg-hover aria-selected:bg-hover"
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => choose(person)}
            >
              <PersonLabel person={person} canRead={canRead(person.id)} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

const scrollIntoView = (list: HTMLElement | null) => void list?.scrollIntoView({ block: "nearest" });
