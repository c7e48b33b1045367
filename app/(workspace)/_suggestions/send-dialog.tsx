import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { ApiError } from "@/lib/client";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { refusalMessage } from "@/lib/editor/session/outbox";
import type { SuggestionCopy } from "@/lib/editor/suggestions/suggestion-copy";
import { useEditorState } from "../_data/use-sessions";
import { MessageField } from "./message-field";

interface Props {
  copy: SuggestionCopy;
  onSent: (suggestion: SuggestionSummary) => void;
  onClose: () => void;
}

const failureOf = (error: Error) =>
  error instanceof ApiError || ("status" in error && error.status === 413)
    ? `Not sent. ${refusalMessage(error)} Your suggestion is still here.`
    : "The server did not answer. Your suggestion is still here, and sending it again cannot make two.";

export function SendDialog({ copy, onSent, onClose }: Props) {
  const { saving } = useEditorState(copy);
  const [message, setMessage] = useState(copy.message);
  const [failure, setFailure] = useState<string>();
  function write(typed: string) {
    setMessage(typed);
    copy.setMessage(typed);
  }
  function send() {
    setFailure(undefined);
    copy.send().then(onSent, (error) => setFailure(failureOf(error)));
  }
  const footer = (
    <>
      <Button disabled={!!saving} onClick={onClose}>
        Keep writing
      </Button>
      <Button variant="primary" disabled={!!saving} onClick={send}>
        {saving ? "Sending…" : "Send suggestion"}
      </Button>
    </>
  );
  const description = "Everyone who can read this page will see it. The page changes only if an editor accepts it.";
  return (
    <Dialog title="Send suggestion" description={description} footer={footer} onClose={() => saving || onClose()}>
      <div inert={!!saving}>
        <MessageField label="Message" rows={3} value={message} onChange={write} />
      </div>
      {failure && (
        <Notice tone="danger" className="mt-3">
          {failure}
        </Notice>
      )}
    </Dialog>
  );
}
