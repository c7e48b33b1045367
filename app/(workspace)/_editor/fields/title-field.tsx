import { useEffect, useRef } from "react";
import { useFieldUndo } from "@/app/_ui/use-field-undo";
import { isComposing } from "@/lib/editor/browser/typing";
import type { EditorSession } from "@/lib/editor/session/session";
import { useEditorState } from "../../_data/use-sessions";
import { newItemTitle } from "../../_items/use-create-item";

interface Props {
  session: EditorSession;
  readOnly: boolean;
  onDone: () => void;
}

export function TitleField({ session, readOnly, onDone }: Props) {
  const { title } = useEditorState(session);
  const field = useRef<HTMLTextAreaElement>(null);
  const undoable = useFieldUndo(title, (title) => session.edit({ title }));
  useEffect(() => {
    const { base, dirty } = session.getState();
    if (field.current?.readOnly || dirty || base.version > 1 || base.title !== newItemTitle) return;
    field.current?.focus();
    field.current?.select();
  }, [session]);

  // An invisible copy of the text gives the field its height.
  return (
    <div
      data-text={`${title} `}
      className="wrap-anywhere grid font-semibold text-[28px] leading-tight tracking-tight after:invisible after:whitespace-pre-wrap after:content-[attr(data-text)] after:[grid-area:1/1] sm:text-[32px]"
    >
      <textarea
        ref={field}
        aria-label="Title"
        dir="auto"
        placeholder="Add a title"
        rows={1}
        readOnly={readOnly}
        value={title}
        className="resize-none overflow-hidden outline-none [grid-area:1/1]"
        onChange={(event) => undoable.change(event, event.target.value.replaceAll("\n", " "))}
        onKeyDown={(event) => {
          undoable.onKeyDown(event);
          if (event.key !== "Enter" || isComposing(event.nativeEvent)) return;
          event.preventDefault();
          onDone();
        }}
      />
    </div>
  );
}
