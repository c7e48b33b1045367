import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { client } from "../_data/client";
import { useAccess } from "../_data/use-access";
import { useCheckpoint } from "../_data/use-checkpoint";
import { usePublication } from "../_data/use-publication";
import type { EditorProps } from "../_data/use-sessions";
import { PublishDialog } from "./publish-button";

/** Restoring an article does not bring its page back: that would publish without anyone having decided to. */
export function TakenDownNotice({ item, session }: EditorProps) {
  const toast = useToast();
  const { can } = useAccess(item);
  const { publication, reload } = usePublication(item);
  const withLiveText = useCheckpoint(session);
  const [publishing, setPublishing] = useState(false);
  if (!publication || !can.publish) return null;
  const leaveDown = () =>
    reload(client.articles.withdraw(item.id, publication)).catch((error) => toast({ text: messageOf(error) }));
  const actions = (
    <>
      <Button variant="quiet" onClick={leaveDown}>
        Leave it down
      </Button>
      <Button onClick={() => withLiveText(() => setPublishing(true))}>Publish again</Button>
    </>
  );
  return (
    <>
      {publication.taken_down && (
        <Notice tone="warning" actions={actions}>
          Deleting this article took its public page down, and it is still down.
        </Notice>
      )}
      {publishing && (
        <PublishDialog item={item} session={session} publication={publication} onClose={() => setPublishing(false)} />
      )}
    </>
  );
}
