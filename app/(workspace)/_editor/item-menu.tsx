import { Ellipsis, FolderInput, GitMerge, Newspaper, PencilLine, Pin, PinOff } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { onDemand } from "@/app/_ui/on-demand";
import type { ItemRef } from "@/lib/contract/collections";
import { RequestReviewItem } from "../_comments/request-review";
import { useAccess } from "../_data/use-access";
import { useCheckpoint } from "../_data/use-checkpoint";
import { useMergePreference } from "../_data/use-merge-preference";
import { usePin } from "../_data/use-pin";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { useWorkspace } from "../_data/workspace-context";
import { useCopyToArticle } from "../_publishing/use-copy-to-article";
import { SuggestionMenuItems } from "../_suggestions/menu-items";
import { TogetherItem } from "./together/together-button";

const MoveDialog = onDemand(async () => (await import("../_tree/moving/move-dialog")).MoveDialog);

/** What is seldom needed, in both views. */
export function ItemMenu({ item, session, children }: EditorProps & { children?: ReactNode }) {
  const { base, newer, dirty, missing } = useEditorState(session);
  const { canWrite } = useWorkspace();
  const copy = useCopyToArticle(item);
  const withLiveText = useCheckpoint(session);
  const { can } = useAccess(item);
  const { path, title, version } = newer ?? base;
  const trigger = useRef<HTMLButtonElement>(null);
  const [dialog, setDialog] = useState<"rename" | "move">();
  function open(chosen: typeof dialog) {
    // The dialog gives the focus back to what had it.
    trigger.current?.focus();
    withLiveText(() => setDialog(chosen));
  }
  return (
    <>
      <Menu
        trigger={
          <IconButton ref={trigger} label="More actions" disabled={missing}>
            <Ellipsis />
          </IconButton>
        }
      >
        <PinItem item={item} />
        {can.edit && path && (
          <>
            <MenuItem onSelect={() => open("rename")}>
              <PencilLine /> Rename
            </MenuItem>
            <MenuItem onSelect={() => open("move")}>
              <FolderInput /> Move to…
            </MenuItem>
          </>
        )}
        {canWrite && item.collection === "documents" && (
          <MenuItem onSelect={() => withLiveText(copy)}>
            <Newspaper /> Copy {dirty && `version ${version} `}to an article
          </MenuItem>
        )}
        {children}
        <RequestReviewItem item={item} />
        <SuggestionMenuItems item={item} session={session} />
        {can.edit && <TogetherItem session={session} />}
        {can.edit && <MergePreferenceItem />}
      </Menu>
      {dialog && (
        <MoveDialog
          entry={{ kind: "item", ...item, path, title, version }}
          renames={dialog === "rename"}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}

function MergePreferenceItem() {
  const [isQuiet, setQuiet] = useMergePreference();
  return (
    <MenuItem onSelect={() => setQuiet(!isQuiet)}>
      <GitMerge /> {isQuiet ? "Ask before merging" : "Merge without asking"}
    </MenuItem>
  );
}

function PinItem({ item }: { item: ItemRef }) {
  const { pinned, toggle } = usePin(item);
  return (
    <MenuItem onSelect={toggle}>
      {pinned ? <PinOff /> : <Pin />} {pinned ? "Unpin from Home" : "Pin to Home"}
    </MenuItem>
  );
}
