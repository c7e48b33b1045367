import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { undoKeyOf } from "@/app/_ui/use-field-undo";
import { isComposing } from "@/lib/editor/browser/typing";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import { newItemTitle } from "../../_items/use-create-item";
import { TitleCursors } from "../together/title-cursors";
import { BoundTitle } from "./bound-title";

interface Props {
  session: EditableCopy;
  readOnly: boolean;
  onDone: () => void;
}

export function TitleField({ session, readOnly, onDone }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [title, setTitle] = useState<BoundTitle>();
  useLayoutEffect(() => {
    const bound = new BoundTitle(session, field.current as HTMLTextAreaElement);
    setTitle(bound);
    return () => bound.stop();
  }, [session]);
  useEffect(() => {
    const { base, dirty } = session.getState();
    if (field.current?.readOnly || dirty || base.version > 1 || base.title !== newItemTitle) return;
    field.current?.focus();
    field.current?.select();
  }, [session]);

  // An invisible copy of the text, in `data-text`, gives the field its height.
  return (
    <div className="wrap-anywhere grid font-semibold text-[28px] leading-tight tracking-tight after:invisible after:whitespace-pre-wrap after:content-[attr(data-text)] after:[grid-area:1/1] sm:text-[32px]">
      <textarea
        ref={field}
        aria-label="Title"
        dir="auto"
        placeholder="Add a title"
        rows={1}
        readOnly={readOnly}
        className="resize-none overflow-hidden outline-none [grid-area:1/1]"
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          const direction = undoKeyOf(event);
          if (direction || event.key === "Enter") event.preventDefault();
          if (direction) title?.step(direction);
          else if (event.key === "Enter") onDone();
        }}
      />
      {title && <TitleCursors session={session} title={title} />}
    </div>
  );
}
