import { X } from "lucide-react";
import { Button, IconButton } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { isBusy } from "@/lib/editor/session/state";
import { useAccess } from "../../_data/use-access";
import { useConnection } from "../../_data/use-live";
import { type EditorProps, useEditorState } from "../../_data/use-sessions";
import { DiscardButton } from "../notices/discard-button";

export function LiveNotices({ item, session }: EditorProps) {
  const state = useEditorState(session);
  const { live, rejection, dirty, watching, lostVersion } = state;
  const { can } = useAccess(item);
  const isOnline = useConnection() === "live";
  const dismiss = (
    <IconButton label="Dismiss" onClick={() => session.noteLive({ rejection: undefined })}>
      <X />
    </IconButton>
  );
  const choices = (
    <>
      <DiscardButton item={item} session={session} label="Discard my edits" />
      <Button onClick={() => session.together.bringEdits()}>Bring my edits in</Button>
    </>
  );
  return (
    <>
      {rejection && live && live !== "unreachable" && (
        <Notice tone="danger" actions={dismiss}>
          That was not added to the live text. {rejection} {dirty && "Your text is still here."}
        </Notice>
      )}
      {live === "unreachable" && isOnline && (
        <Notice tone="warning">
          People write in this together, but this browser cannot join them.{" "}
          {rejection ?? "A proxy may be blocking WebSockets."} You see their work as versions
          {can.edit && ", and can save yours as usual"}.
        </Notice>
      )}
      {live === "apart" && !watching && !isBusy(state) && (
        <Notice tone="warning" actions={choices}>
          <strong className="font-medium">
            {lostVersion
              ? "The workspace was restored from a backup that lacks some of this text."
              : "People are writing in this together."}
          </strong>{" "}
          Nobody sees your edits until you bring them in. You are asked about any overlap.
        </Notice>
      )}
    </>
  );
}
