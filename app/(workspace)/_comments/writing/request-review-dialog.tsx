import { useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { inputStyle } from "@/app/_ui/field";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import type { ItemRef } from "@/lib/contract/collections";
import type { Comment } from "@/lib/contract/comments";
import { limits } from "@/lib/contract/limits";
import type { Slot } from "@/lib/editor/comments/drafts";
import { matchingPeople } from "@/lib/editor/comments/mentions";
import { useComments, usePart } from "../use-comments";
import { CommentField } from "./comment-field";
import { Failure } from "./failure";
import { NotNotified, namesOf, useNotNotified } from "./not-notified";
import { outboxOf } from "./outbox-of";
import { PersonLabel } from "./person-label";
import { useAction } from "./use-action";
import { useColleagues } from "./use-colleagues";

interface Props {
  item: ItemRef;
  suggestion?: number;
  onClose: () => void;
}

const title = "Request review";

/** Closing it keeps what was chosen and typed. */
export function RequestReviewDialog({ item, suggestion, onClose }: Props) {
  const comments = useComments(item);
  const slot: Slot = suggestion ? `review:${suggestion}` : "review";
  const draft = usePart(comments.drafts, () => comments.drafts.get(slot));
  const { busy, failure, run } = useAction();
  const toast = useToast();
  const field = useRef<HTMLTextAreaElement>(null);
  const [sent, setSent] = useState<Comment>();
  const isDone = !useNotNotified(comments, sent?.id) && !!sent;
  useEffect(() => (isDone ? onClose() : undefined), [isDone, onClose]);
  const { others } = useColleagues(item);
  const reviewers = draft?.reviewers?.filter((id) => others.some((person) => person.id === id)) ?? [];
  const noun = suggestion ? "suggestion" : "page";
  const plainMessage = `Please review this ${noun}.`;

  async function send() {
    const text = draft?.text.trim() ? draft.text : plainMessage;
    const comment = await outboxOf(comments).add(slot, { text, reviewers, suggestion });
    if (comment.not_notified.length === 0) toast({ text: `Asked ${namesOf(comment.reviewers)} for a review.` });
    setSent(comment);
  }

  if (sent) {
    return (
      <Dialog title={title} description="Your request is among the comments." onClose={onClose}>
        <NotNotified comments={comments} comment={sent} />
      </Dialog>
    );
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={busy || reviewers.length === 0} onClick={() => run(send)}>
        {title}
      </Button>
    </>
  );
  const description = `They get your message in their inbox, with a link to this ${noun}.`;
  return (
    <Dialog title={title} description={description} footer={footer} onClose={onClose}>
      <div className="grid grid-cols-1 gap-3">
        <Reviewers
          item={item}
          chosen={reviewers}
          onChange={(ids) => comments.drafts.change(slot, { reviewers: ids })}
        />
        <CommentField
          ref={field}
          item={item}
          rows={3}
          aria-label="Message"
          placeholder={plainMessage}
          readOnly={busy}
          value={draft?.text ?? ""}
          onChange={(text) => comments.drafts.change(slot, { text })}
        />
        <Failure text={failure} />
      </div>
    </Dialog>
  );
}

function Reviewers({ item, chosen, onChange }: { item: ItemRef; chosen: string[]; onChange: (ids: string[]) => void }) {
  const { others, canRead, error, isLoading } = useColleagues(item);
  const [typed, setTyped] = useState("");
  const matching = new Set(matchingPeople(others, typed.trim()));
  const shown = others.filter((person) => matching.has(person) || chosen.includes(person.id));
  const nobody = others.length > 0 ? "Nobody has that name." : "Nobody else is here yet. An admin can invite people.";
  return (
    <>
      <input
        type="search"
        aria-label="Find people"
        placeholder="Find people"
        className={inputStyle}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <fieldset aria-label="Reviewers" className="max-h-52 min-w-0 overflow-y-auto">
        {shown.map((person) => (
          <label key={person.id} className="flex cursor-pointer items-center gap-2.5 rounded-md p-1.5 hover:bg-hover">
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent"
              checked={chosen.includes(person.id)}
              disabled={chosen.length >= limits.reviewers && !chosen.includes(person.id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, person.id] : chosen.filter((id) => id !== person.id))
              }
            />
            <PersonLabel person={person} canRead={canRead(person.id)} />
          </label>
        ))}
        {shown.length === 0 && (
          <p className="p-1.5 text-muted">{error ? messageOf(error) : isLoading ? "Loading…" : nobody}</p>
        )}
      </fieldset>
    </>
  );
}
