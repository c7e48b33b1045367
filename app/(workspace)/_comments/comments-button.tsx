import { MessageSquare } from "lucide-react";
import { useId } from "react";
import { IconButton } from "@/app/_ui/button";
import type { ItemRef } from "@/lib/contract/collections";
import { useComments, usePart } from "./use-comments";

/** Opens the list of threads, and counts the open ones. */
export function CommentsButton({ item }: { item: ItemRef }) {
  const comments = useComments(item);
  const id = useId();
  const isOpen = usePart(comments, ({ showsList }) => !!showsList);
  const count = usePart(comments.list, ({ threads }) => threads.filter(({ first }) => !first.resolved_at).length);
  return (
    <IconButton
      label="Comments"
      aria-pressed={isOpen}
      aria-describedby={count > 0 ? id : undefined}
      className="relative"
      onClick={() => comments.update({ showsList: !isOpen, active: undefined })}
    >
      <MessageSquare />
      {count > 0 && (
        <span
          id={id}
          className="absolute top-1/2 left-1/2 -mt-4 min-w-4 rounded-full bg-accent px-1 text-[10px] text-on-accent leading-4"
        >
          {count > 99 ? "99+" : count} <span className="sr-only">open</span>
        </span>
      )}
    </IconButton>
  );
}
