import { type RefObject, useEffect } from "react";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";

/** Scrolls to the reply that a link names. It stays sought until the person acts, since the cards above may still grow. */
export function useSoughtReply(comments: ItemComments, id: number, element: RefObject<HTMLElement | null>) {
  const isSought = usePart(comments, ({ sought, soughtReply }) => !sought && soughtReply === id);
  useEffect(() => {
    if (!isSought) return;
    element.current?.scrollIntoView({ block: "nearest" });
    const listening = new AbortController();
    const letGo = () => comments.update({ soughtReply: undefined });
    for (const name of ["pointerdown", "wheel", "keydown"]) addEventListener(name, letGo, listening);
    return () => listening.abort();
  }, [comments, element, isSought]);
  return isSought;
}
