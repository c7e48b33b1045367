import { Globe } from "lucide-react";
import { useState } from "react";
import { ToolButton } from "@/app/_ui/button";
import { onDemand } from "@/app/_ui/on-demand";
import { useAccess } from "../_data/use-access";
import { useCheckpoint } from "../_data/use-checkpoint";
import { usePublication } from "../_data/use-publication";
import { type EditorProps, useEditorState } from "../_data/use-sessions";

export const PublishDialog = onDemand(async () => (await import("./publish-dialog")).PublishDialog);

export function PublishButton({ item, session }: EditorProps) {
  const { base, missing } = useEditorState(session);
  const { can } = useAccess(item);
  const { publication } = usePublication(item);
  const withLiveText = useCheckpoint(session);
  const [open, setOpen] = useState(false);
  if (!publication || missing) return null;
  const { published } = publication;
  if (!published && !can.publish) return null;
  const isBehind = published && published.version < base.version;
  const label = isBehind ? "Changed since publishing" : published ? "Published" : "Publish";
  return (
    <>
      <ToolButton label={label} onClick={() => withLiveText(() => setOpen(true))}>
        <Globe className={isBehind ? "text-warning" : published ? "text-success" : ""} />
      </ToolButton>
      {open && <PublishDialog item={item} session={session} publication={publication} onClose={() => setOpen(false)} />}
    </>
  );
}
