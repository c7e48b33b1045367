import { useState } from "react";
import type { ApiError } from "@/lib/client";
import type { CommentRequest } from "@/lib/contract/comments";
import type { Slot } from "@/lib/editor/comments/drafts";
import type { Sighting } from "@/lib/editor/comments/sightings";
import type { EditorSession } from "@/lib/editor/session/session";
import { useAccess } from "../../_data/use-access";
import { useEditorState } from "../../_data/use-sessions";
import type { ItemComments } from "../item-comments";
import { anchorDraft } from "../passages/draft-passages";
import { usePart } from "../use-comments";
import { Composer } from "../writing/composer";
import { outboxOf } from "../writing/outbox-of";
import { Quote } from "./quote";

interface Props {
  comments: ItemComments;
  session: EditorSession;
  slot: Slot;
  seen?: Sighting | null;
  isGone: boolean;
  onLeave: () => void;
}

const quotedLength = 500;

/** Resolves once the save has had its answer, or has been put off. */
function save(session: EditorSession) {
  session.save();
  return new Promise<void>((resolve) => {
    const check = () => {
      if (session.getState().saving === "sending") return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = session.subscribe(check);
    check();
  });
}

/** A new comment on selected words. It is sent only with a version that holds those very words, or else with none. */
export function PassageDraft({ comments, session, slot, seen, isGone, onLeave }: Props) {
  const passage = usePart(comments.drafts, ({ drafts }) => drafts.get(slot)?.passage);
  const { dirty, joined } = useEditorState(session);
  const { can } = useAccess(comments.item);
  const [wasMissed, setMissed] = useState(false);
  if (!passage) return null;
  const { words, anchor } = passage;
  const mustSave = !anchor && dirty && can.edit;
  const isOnPage = !anchor && !mustSave && (!joined || wasMissed);

  async function requestFor(text: string): Promise<CommentRequest> {
    if (isOnPage) {
      const quote = [...words].slice(0, quotedLength).join("");
      // A name in the quote mentions nobody.
      return { text: `“${quote.replaceAll("@", "@\u2060")}${quote === words ? "" : "…"}”\n\n${text}` };
    }
    if (!anchor) await (mustSave ? save(session) : session.together.checkpoint());
    const saved = anchorDraft(comments, session, slot);
    if (saved) return { text, ...saved };
    setMissed(true);
    const why = session.getState().dirty ? "The page is not saved yet" : "These words have changed";
    throw new Error(`${why}, so the comment was not sent.`);
  }

  /** After a backup is restored, the version may be gone, or be another text. */
  function dropStaleAnchor(error: Partial<ApiError>): never {
    const held = comments.drafts.get(slot)?.passage;
    if (!held || !error.problem?.errors?.some(({ field }) => field === "version" || field === "range")) throw error;
    comments.drafts.change(slot, { passage: { ...held, anchor: undefined } });
    throw new Error("The page's history has changed, so the comment was not sent. Check its passage, then try again.");
  }

  async function send(text: string) {
    const { id } = await outboxOf(comments)
      .add(slot, await requestFor(text))
      .catch(dropStaleAnchor);
    comments.update({ active: `${id}` });
    onLeave();
  }

  const note = mustSave
    ? "These words are not saved yet."
    : isOnPage
      ? "No saved version has these words, so they will be quoted in a comment on the page."
      : isGone && "This passage is not in the text shown here.";
  return (
    <>
      <Quote text={words} seen={seen} note={note} isCut />
      <Composer
        comments={comments}
        slot={slot}
        label="Comment"
        action={mustSave ? "Save and comment" : isOnPage ? "Comment on the page" : "Comment"}
        placeholder="Comment…"
        onSend={send}
        onClose={onLeave}
      />
    </>
  );
}
