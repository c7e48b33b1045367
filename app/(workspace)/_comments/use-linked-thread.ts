import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { useToast } from "@/app/_ui/toast";
import { parsePositiveInteger } from "@/lib/contract/collections";
import { threadIdOf } from "@/lib/editor/comments/threads";
import { addressOpened } from "../_items/address";
import type { ItemComments } from "./item-comments";
import { usePart } from "./use-comments";

/** Opens the thread that `?comment=N` names. With a suggestion in the address, that is for its review to show. */
export function useLinkedThread(comments: ItemComments) {
  const toast = useToast();
  const query = useSearchParams();
  const id = query.has("suggestion") ? undefined : parsePositiveInteger(query.get("comment") ?? undefined);
  const isRead = usePart(comments.list, (state) => !!state.comments);
  const [visits, setVisits] = useState(0);
  useEffect(() => {
    const count = () => setVisits((before) => before + 1);
    addEventListener(addressOpened, count);
    return () => removeEventListener(addressOpened, count);
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the same link may be followed again
  useEffect(() => {
    if (!id || !isRead || new URLSearchParams(location.search).get("comment") !== `${id}`) return;
    const { threads, comments: all } = comments.list.getState();
    const comment = all?.get(id);
    const thread = comment && threads.find(({ first }) => first.id === threadIdOf(comment));
    const address = `${location.pathname}?suggestion=${comment?.suggestion}&comment=${id}`;
    if (thread) {
      const key = `${thread.first.id}`;
      comments.update({ active: key, sought: key, soughtReply: comment.reply_to ? id : undefined });
    } else if (comment?.suggestion) history.replaceState(null, "", address);
    else toast({ text: "That comment has been deleted." });
  }, [comments, id, isRead, visits, toast]);
}
