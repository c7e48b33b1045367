import { Download } from "lucide-react";
import { IconButton } from "@/app/_ui/button";
import { useToast } from "@/app/_ui/toast";
import { pathOf } from "@/lib/contract/collections";
import { useCheckpoint } from "../_data/use-checkpoint";
import type { EditorProps } from "../_data/use-sessions";
import { useEditorState } from "../_data/use-sessions";

/** A file names the version that it holds, so it holds saved text only. */
export function ExportButton({ item, session }: EditorProps) {
  const toast = useToast();
  const { dirty, missing } = useEditorState(session);
  const withLiveText = useCheckpoint(session);
  function download() {
    Object.assign(document.createElement("a"), { href: `${pathOf(item)}/export`, download: "" }).click();
    if (dirty) toast({ text: "The file holds the last saved version, without your unsaved edits." });
  }
  return (
    <IconButton label="Export as Markdown" disabled={missing} onClick={() => withLiveText(download)}>
      <Download />
    </IconButton>
  );
}
