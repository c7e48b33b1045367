import { Ellipsis, Link2, Pencil, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { copyText } from "@/app/_ui/copy-text";
import { Dialog } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { useToast } from "@/app/_ui/toast";
import type { Comment } from "@/lib/contract/comments";
import type { Slot } from "@/lib/editor/comments/drafts";
import { readPathOf } from "../../_items/address";
import type { ItemComments } from "../item-comments";
import { Failure } from "../writing/failure";
import { outboxOf } from "../writing/outbox-of";
import { useAction } from "../writing/use-action";
import { CommentText } from "./comment-text";

export interface CommentProps {
  comments: ItemComments;
  comment: Comment;
}

export function CommentMenu({ comments, comment }: CommentProps) {
  const { id, text, can, suggestion } = comment;
  const toast = useToast();
  const trigger = useRef<HTMLButtonElement>(null);
  const startsEdit = useRef(false);
  const [deletes, setDeletes] = useState(false);

  async function copyLink() {
    const query = `${suggestion ? `suggestion=${suggestion}&` : ""}comment=${id}`;
    const link = `${location.origin}${readPathOf(comments.item)}?${query}`;
    toast({ text: (await copyText(link)) ? "Link copied." : `The browser did not copy it. The link is ${link}` });
  }

  function edit() {
    const slot: Slot = `edit:${id}`;
    const draft = { text, original: text, suggestion: suggestion ?? undefined };
    comments.drafts.set(slot, comments.drafts.get(slot) ?? draft);
    comments.update({ focus: slot });
    startsEdit.current = true;
  }

  function confirmDelete() {
    // The dialog gives the focus back to what had it.
    trigger.current?.focus();
    setDeletes(true);
  }

  return (
    <>
      <Menu
        trigger={
          <IconButton ref={trigger} label="Comment actions">
            <Ellipsis />
          </IconButton>
        }
        onCloseAutoFocus={(event) => {
          if (startsEdit.current) event.preventDefault();
          startsEdit.current = false;
        }}
      >
        {can.edit && (
          <MenuItem onSelect={edit}>
            <Pencil /> Edit
          </MenuItem>
        )}
        <MenuItem onSelect={copyLink}>
          <Link2 /> Copy link
        </MenuItem>
        {can.delete && (
          <MenuItem onSelect={confirmDelete}>
            <Trash2 /> Delete
          </MenuItem>
        )}
      </Menu>
      {deletes && <DeleteDialog comments={comments} comment={comment} onClose={() => setDeletes(false)} />}
    </>
  );
}

function DeleteDialog({ comments, comment, onClose }: CommentProps & { onClose: () => void }) {
  const { busy, failure, run } = useAction();
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="danger" disabled={busy} onClick={() => run(() => outboxOf(comments).delete(comment))}>
        Delete
      </Button>
    </>
  );
  return (
    <Dialog
      title="Delete this comment?"
      description="It cannot be brought back. Any replies stay."
      footer={footer}
      onClose={onClose}
    >
      <CommentText comment={comment} isCut />
      <Failure text={failure} />
    </Dialog>
  );
}
