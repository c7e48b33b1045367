import { useEffect, useLayoutEffect, useRef } from "react";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";

const handoverMilliseconds = 500;

/** The ref of a slot's field. It takes the focus when asked, and keeps it when its draft moves to another card. */
export function useFieldFocus(comments: ItemComments, slot: Slot) {
  const field = useRef<HTMLTextAreaElement>(null);
  const isWanted = usePart(comments, ({ focus }) => focus === slot);

  useEffect(() => {
    const area = field.current;
    if (!isWanted || !area) return;
    comments.update({ focus: undefined });
    area.focus({ preventScroll: true });
    area.setSelectionRange(area.value.length, area.value.length);
    requestAnimationFrame(() => area.form?.scrollIntoView({ block: "nearest" }));
  }, [comments, isWanted]);

  useLayoutEffect(() => {
    const area = field.current;
    return () => {
      if (document.activeElement !== area || !comments.drafts.get(slot)) return;
      comments.update({ focus: slot });
      const giveUp = () => comments.getState().focus === slot && comments.update({ focus: undefined });
      setTimeout(giveUp, handoverMilliseconds);
    };
  }, [comments, slot]);

  return field;
}
