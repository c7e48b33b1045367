import { BookOpen, Eye, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { MenuItem } from "@/app/_ui/menu";
import type { Visitor } from "@/lib/client";
import { type Status, statusOf } from "@/lib/editor/session/status";
import { CommentsButton } from "../_comments/comments-button";
import { useAccess } from "../_data/use-access";
import { useConnection } from "../_data/use-live";
import type { EditorProps } from "../_data/use-sessions";
import { useEditorState } from "../_data/use-sessions";
import { HistoryButton } from "../_history/history-button";
import { ItemBar } from "../_navigation/item-bar";
import { PublishButton } from "../_publishing/publish-button";
import { ShareButton } from "../_sharing/share-button";
import { SuggestionsButton } from "../_suggestions/suggestions-button";
import { ExportButton } from "../_transfer/export-button";
import { AttachButton } from "./attachments/attach-button";
import { ItemMenu } from "./item-menu";
import { Presence } from "./presence";
import { useItemActions } from "./session/use-item-actions";
import { TogetherButton } from "./together/together-button";

const dots: Record<Status["tone"], string> = {
  saved: "bg-success",
  unsaved: "border-[1.5px] border-warning",
  // Not animated: a live editor is busy all the while that someone types, and each key would wait for the next frame.
  busy: "bg-accent",
  trouble: "bg-danger",
};

interface Props extends EditorProps {
  visitors: Visitor[];
  previewOpen: boolean;
  onTogglePreview: () => void;
  onRead: () => void;
  menuItems: ReactNode;
  onAttach: (files: File[]) => void;
}

/** Scripts find the editor's controls by name, so no other name here may contain "Save", "Title" or "Body". */
export function Toolbar({ item, session, visitors, previewOpen, onTogglePreview, onAttach, onRead, menuItems }: Props) {
  const state = useEditorState(session);
  const { can, lost } = useAccess(item);
  const { tone, text } = statusOf(state, useConnection(), lost ? "none" : can.edit ? "edit" : "view");
  const actions = useItemActions({ item, session });
  const deleting = { disabled: actions.busy || state.missing || !!state.saving, run: () => actions.trash() };
  const status = (
    <p
      role="status"
      // Live typing is saved at every pause, which is no news.
      aria-live={state.joined && tone !== "trouble" ? "off" : undefined}
      className="flex items-center gap-2"
    >
      <span className={`size-2 shrink-0 rounded-full ${dots[tone]}`} />
      <span className={`line-clamp-3 ${tone === "trouble" ? "text-danger" : ""}`}>{text}</span>
    </p>
  );
  const tools = (
    <>
      {can.edit && !state.missing && <TogetherButton session={session} visitors={visitors} />}
      <SuggestionsButton item={item} />
      <CommentsButton item={item} />
      <ShareButton item={item} />
      <PublishButton item={item} session={session} />
      <ExportButton item={item} session={session} />
      <HistoryButton item={item} session={session} />
      {can.edit && <AttachButton onChosen={onAttach} />}
    </>
  );
  return (
    <ItemBar status={status} presence={<Presence others={visitors} />} tools={tools}>
      <IconButton label="Preview" aria-pressed={previewOpen} onClick={onTogglePreview}>
        <Eye />
      </IconButton>
      {can.edit && (
        <IconButton label="Delete" className="max-sm:hidden" disabled={deleting.disabled} onClick={deleting.run}>
          <Trash2 />
        </IconButton>
      )}
      <ItemMenu item={item} session={session}>
        {menuItems}
        {can.edit && (
          <div className="sm:hidden">
            <MenuItem disabled={deleting.disabled} onSelect={deleting.run}>
              <Trash2 /> Delete
            </MenuItem>
          </div>
        )}
      </ItemMenu>
      <IconButton label="Read" aria-keyshortcuts="Control+E Meta+E" onClick={onRead}>
        <BookOpen />
      </IconButton>
      {can.edit && !state.joined && (
        <Button
          variant={state.dirty ? "primary" : "secondary"}
          className="mx-1 w-15 sm:mr-0"
          aria-keyshortcuts="Control+S Meta+S"
          onClick={() => session.save()}
        >
          Save
        </Button>
      )}
    </ItemBar>
  );
}
