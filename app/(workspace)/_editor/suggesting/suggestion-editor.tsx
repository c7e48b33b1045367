import { Eye, FilePenLine, Trash2 } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { useToast } from "@/app/_ui/toast";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useShortcut } from "@/app/_ui/use-shortcut";
import { messageOf } from "@/lib/client/error-message";
import { type ItemRef, nounOf } from "@/lib/contract/collections";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { connectionSuffix } from "@/lib/editor/session/status";
import type { SuggestionCopy } from "@/lib/editor/suggestions/suggestion-copy";
import { useAccess } from "../../_data/use-access";
import { useConnection } from "../../_data/use-live";
import { useEditorState } from "../../_data/use-sessions";
import { addressOf, openAddress, suggestPathOf, type View } from "../../_items/address";
import { ItemBar } from "../../_navigation/item-bar";
import { SendDialog } from "../../_suggestions/send-dialog";
import { useUnsentSuggestions } from "../../_suggestions/use-unsent-suggestions";
import { AttachButton } from "../attachments/attach-button";
import { UploadNotices } from "../attachments/upload-notices";
import { WritingTools } from "../formatting/writing-tools";
import { Panes } from "../panes";
import { usePanes } from "../use-panes";

interface Props {
  item: ItemRef;
  copy: SuggestionCopy;
  /** In the trash, erased, or no longer shared with this person. */
  isGone: boolean;
  /** The view to go back to. */
  from: View;
}

/** The editor, over a suggestion's text. It has no Save, and no way to the item's own session. */
export function SuggestionEditor({ item, copy, isGone, from }: Props) {
  const { base, dirty, saving, storageFailed } = useEditorState(copy);
  const { can } = useAccess(item);
  const panes = usePanes({ item, session: copy });
  const unsent = useUnsentSuggestions();
  const toast = useToast();
  const opensToSend = useSearchParams().get("suggest") === "send";
  const [isAsking, setAsking] = useState(opensToSend && dirty);
  const arrive = useEffectEvent(() => {
    if (opensToSend) history.replaceState(null, "", suggestPathOf(item));
    // On a touch screen, that would only raise the keyboard over the text.
    else if (!matchMedia("(pointer: coarse)").matches) panes.backToText();
  });
  useEffect(() => arrive(), []);
  usePageTitle(`${dirty ? "• " : ""}Suggesting: ${base.title}`);

  function askToSend() {
    if (panes.uploads.list().some(({ failure }) => !failure))
      toast({ text: "Wait for the upload to end, or cancel it." });
    else setAsking(dirty);
  }
  useShortcut("s", (event) => {
    event.preventDefault();
    askToSend();
  });

  /** Back must not lead to a suggestion that is no more. */
  function leave() {
    if (location.pathname + location.search === suggestPathOf(item))
      history.replaceState(null, "", addressOf(item, from));
  }
  function sent({ id }: SuggestionSummary) {
    const show = () => openAddress(`${addressOf(item, from)}?suggestion=${id}`);
    toast({ text: "Suggestion sent.", action: { label: "Show it", run: show } });
    leave();
  }
  function discard() {
    const draft = copy.discard();
    const undo = () =>
      draft &&
      unsent.replace(item, draft).then(
        () => openAddress(suggestPathOf(item)),
        (error) =>
          toast({ text: `Could not bring it back. ${messageOf(error)}`, action: { label: "Try again", run: undo } }),
      );
    toast({ text: "Your suggestion was discarded.", action: { label: "Undo", run: undo } });
    leave();
  }

  const noun = nounOf(item.collection);
  const status = (
    <p role="status">
      Suggesting · {saving ? "Sending…" : dirty ? "Not sent yet" : "No changes yet"}
      {connectionSuffix[useConnection()]}
    </p>
  );
  const tools = (
    <>
      {can.edit && <AttachButton onChosen={panes.attach} />}
      <IconButton label="Preview" aria-pressed={panes.previewOpen} onClick={panes.togglePreview}>
        <Eye />
      </IconButton>
      <IconButton label="Discard suggestion" disabled={!dirty || !!saving} onClick={discard}>
        <Trash2 />
      </IconButton>
      <Button variant="quiet" onClick={() => openAddress(addressOf(item, from))}>
        Stop suggesting
      </Button>
    </>
  );
  return (
    <>
      <h1 className="sr-only">Suggest a change to this {noun}</h1>
      <ItemBar status={status} tools={tools}>
        <Button
          variant="primary"
          className="mx-1 sm:mr-0"
          aria-keyshortcuts="Control+S Meta+S"
          disabled={!dirty}
          onClick={askToSend}
        >
          Send suggestion
        </Button>
      </ItemBar>
      <p className="flex items-center gap-2 border-b bg-accent-soft px-5 py-2 text-[13px]">
        <FilePenLine className="text-accent" />
        <span>
          <strong className="font-medium">You are suggesting.</strong> The {noun} changes only if an editor accepts
          this.
        </span>
      </p>
      <WritingTools item={item} writing={panes.writing} readOnly={false} besidePreview={panes.previewOpen} />
      <Panes item={item} session={copy} panes={panes} readOnly={!!saving} />
      <div
        aria-live="polite"
        data-notices
        className="mx-auto grid w-full max-w-3xl gap-2 px-3 pb-3 empty:p-0 sm:px-10 *:shadow-float"
      >
        {storageFailed && dirty && (
          <Notice tone="danger">
            This browser could not keep a draft: its storage is full or blocked. Send this before you close the tab.
          </Notice>
        )}
        {isGone && (
          <Notice tone="warning">
            This {noun} was deleted, or you no longer have access to it, so nothing can be sent. Your text is still
            here.
          </Notice>
        )}
        <UploadNotices uploads={panes.uploads} />
      </div>
      {isAsking && <SendDialog copy={copy} onSent={sent} onClose={() => setAsking(false)} />}
    </>
  );
}
