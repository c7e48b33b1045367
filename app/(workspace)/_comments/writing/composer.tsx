import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { useToast } from "@/app/_ui/toast";
import { isComposing } from "@/lib/editor/browser/typing";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";
import { CommentField } from "./comment-field";
import { Failure } from "./failure";
import { outboxOf } from "./outbox-of";
import { useAction } from "./use-action";
import { useFieldFocus } from "./use-field-focus";

interface Props {
  comments: ItemComments;
  slot: Slot;
  /** The field's name, and that of the button that sends it. */
  label: string;
  action: string;
  placeholder?: string;
  /** What it throws is shown, and the text stays. */
  onSend: (text: string) => Promise<unknown>;
  /** After Cancel, or Escape in an empty field. */
  onClose?: () => void;
  children?: ReactNode;
}

/** Writes one slot's draft. */
export function Composer({ comments, slot, label, action, placeholder, onSend, onClose, children }: Props) {
  const { drafts } = comments;
  const toast = useToast();
  const draft = usePart(drafts, () => drafts.get(slot));
  const storageFailed = usePart(drafts, (state) => state.storageFailed);
  const isSending = usePart(outboxOf(comments), ({ sending }) => sending.includes(slot));
  const field = useFieldFocus(comments, slot);
  const { busy, failure, run } = useAction();
  const text = draft?.text ?? "";
  const isBusy = busy || isSending;
  const isUntouched = text === "" || text === draft?.original;

  function send() {
    if (isBusy || text.trim() === "") return;
    // The buttons go with the draft.
    field.current?.focus({ preventScroll: true });
    void run(() => onSend(text));
  }

  function cancel() {
    field.current?.focus({ preventScroll: true });
    drafts.set(slot);
    onClose?.();
    if (isUntouched) return;
    function putBack() {
      const { text: since = "", original } = drafts.get(slot) ?? {};
      drafts.set(slot, { ...draft, text: since === original ? text : text + since });
      if (draft?.passage) comments.open(slot, slot);
    }
    toast({ text: "Draft discarded.", action: { label: "Undo", run: putBack } });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
    else if (event.key === "Escape" && draft && isUntouched) cancel();
    else return;
    event.preventDefault();
  }

  return (
    <form
      className="grid scroll-my-4 grid-cols-1 gap-2"
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      <CommentField
        ref={field}
        item={comments.item}
        aria-label={label}
        placeholder={placeholder}
        readOnly={isBusy}
        value={text}
        onChange={(typed) => drafts.change(slot, { text: typed })}
      />
      {draft && (
        <>
          {children}
          <Failure text={failure} />
          {storageFailed && <Failure text="This browser cannot store the draft, so a reload would lose it." />}
          <div className="flex flex-wrap justify-end gap-2">
            <Button variant="quiet" disabled={isBusy} onClick={cancel}>
              Cancel
            </Button>
            <Button
              type="submit"
              variant="primary"
              aria-keyshortcuts="Control+Enter Meta+Enter"
              disabled={isBusy || text.trim() === ""}
            >
              {action}
            </Button>
          </div>
        </>
      )}
    </form>
  );
}
