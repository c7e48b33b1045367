import { useEffect, useEffectEvent } from "react";
import { mutate } from "swr";
import { Button } from "@/app/_ui/button";
import { useToast } from "@/app/_ui/toast";
import type { Addressee, Comment } from "@/lib/contract/comments";
import { client } from "../../_data/client";
import { sharingKey, useAccess } from "../../_data/use-access";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";
import { Failure } from "./failure";
import { outboxOf } from "./outbox-of";
import { useAction } from "./use-action";
import { useCanRead } from "./use-colleagues";

export const namesOf = (people: Addressee[]) => new Intl.ListFormat("en").format(people.map(({ name }) => name));

interface Props {
  comments: ItemComments;
  comment: Comment;
}

export const useNotNotified = (comments: ItemComments, id?: number) =>
  usePart(comments.drafts, ({ drafts }) => drafts.get(`sent:${id ?? 0}`)?.notNotified);

/** Says whom a comment named in vain, and offers to share the item with them. */
export function NotNotified(props: Props) {
  const people = useNotNotified(props.comments, props.comment.id);
  return people?.length ? <Offer {...props} people={people} /> : null;
}

function Offer({ comments, comment, people }: Props & { people: Addressee[] }) {
  const { item } = comments;
  const outbox = outboxOf(comments);
  const toast = useToast();
  const { can, sharing } = useAccess(item);
  const canRead = useCanRead(item);
  const [sharingIt, telling] = [useAction(), useAction()];

  async function tell() {
    await outbox.notifyAgain(comment);
    const left = comments.drafts.get(`sent:${comment.id}`)?.notNotified ?? [];
    const told = people.filter(({ user_id }) => !left.some((other) => other.user_id === user_id));
    if (told.length > 0) toast({ text: `Notified ${namesOf(told)}.` });
  }

  // However they get access: here, in the Share dialog, or from the owner.
  const readers = people.flatMap(({ user_id }) => (sharing && canRead(user_id) ? user_id : [])).join();
  const tellReaders = useEffectEvent(() => void telling.run(tell));
  useEffect(() => (readers ? tellReaders() : undefined), [readers]);

  async function share() {
    const api = client[item.collection];
    const seen = await api.sharing(item.id);
    const added = people.filter(({ user_id }) => !seen.people.some(({ id }) => id === user_id));
    const grants = [...seen.people, ...added.map(({ user_id }) => ({ id: user_id, access: "view" as const }))];
    if (seen.visibility === "private") await api.share(item.id, seen, { people: grants });
    await mutate(sharingKey(item));
  }

  const isOne = people.length === 1;
  return (
    <div className="grid gap-2 rounded-md bg-warning-soft p-2.5 text-[13px]">
      <p role="alert" className="wrap-anywhere">
        {namesOf(people)} cannot read this page, and {isOne ? "was" : "were"} not notified.{" "}
        {can.share
          ? "Sharing lets them read it, its history and its comments."
          : `Ask ${sharing?.owner?.name ?? "its owner"} to share it.`}
      </p>
      <Failure text={sharingIt.failure ?? telling.failure} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={() => comments.drafts.set(`sent:${comment.id}`)}>Dismiss</Button>
        {telling.failure ? (
          <Button onClick={() => telling.run(tell)}>Try again</Button>
        ) : (
          can.share && (
            <Button variant="primary" disabled={sharingIt.busy || telling.busy} onClick={() => sharingIt.run(share)}>
              Share and notify
            </Button>
          )
        )}
      </div>
    </div>
  );
}
