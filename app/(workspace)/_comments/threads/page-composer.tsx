import type { ItemComments } from "../item-comments";
import { Composer } from "../writing/composer";
import { outboxOf } from "../writing/outbox-of";

export function PageComposer({ comments }: { comments: ItemComments }) {
  const send = async (text: string) => comments.open(`${(await outboxOf(comments).add("page", { text })).id}`);
  return (
    <Composer
      comments={comments}
      slot="page"
      label="Comment on this page"
      action="Comment"
      placeholder="Comment on this page…"
      onSend={send}
    />
  );
}
