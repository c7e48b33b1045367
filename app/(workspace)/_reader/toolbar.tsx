import { Code, FilePenLine, Link2, Pencil, Printer } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/app/_ui/button";
import { copyText } from "@/app/_ui/copy-text";
import { MenuItem } from "@/app/_ui/menu";
import { useToast } from "@/app/_ui/toast";
import type { ItemRef } from "@/lib/contract/collections";
import { connectionOf, connectionSuffix } from "@/lib/editor/session/status";
import { CommentsButton } from "../_comments/comments-button";
import { useAccess } from "../_data/use-access";
import { useConnection } from "../_data/use-live";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { ItemMenu } from "../_editor/item-menu";
import { HistoryButton } from "../_history/history-button";
import { openAddress, readPathOf, suggestPathOf } from "../_items/address";
import { ItemBar } from "../_navigation/item-bar";
import { PublishButton } from "../_publishing/publish-button";
import { ShareButton } from "../_sharing/share-button";
import { SuggestionsButton } from "../_suggestions/suggestions-button";
import { ExportButton } from "../_transfer/export-button";

interface Props extends EditorProps {
  version: number;
  saving: boolean;
  onEdit: () => void;
  outline: ReactNode;
}

export function Toolbar({ item, session, version, saving, onEdit, outline }: Props) {
  const { can } = useAccess(item);
  const editor = useEditorState(session);
  const suffix = connectionSuffix[connectionOf(editor, useConnection())];
  const state = `${can.edit ? "" : "View only · "}${editor.joined ? "Live" : `Version ${version}`}${suffix}`;
  const status = <p role="status">{saving ? `Saving…${editor.joined ? suffix : ""}` : state}</p>;
  const tools = (
    <>
      <SuggestionsButton item={item} />
      <CommentsButton item={item} />
      <ShareButton item={item} />
      <PublishButton item={item} session={session} />
      <CopyLinkButton item={item} />
      <ExportButton item={item} session={session} />
      <HistoryButton item={item} session={session} />
    </>
  );
  return (
    <ItemBar status={status} tools={tools}>
      {outline}
      <ItemMenu item={item} session={session}>
        {/* Once the menu has closed. */}
        <MenuItem onSelect={() => setTimeout(print)}>
          <Printer /> Print
        </MenuItem>
        {!can.edit && (
          <MenuItem onSelect={onEdit}>
            <Code /> View source
          </MenuItem>
        )}
      </ItemMenu>
      {can.edit ? (
        <Button className="mx-1 sm:mr-0" aria-keyshortcuts="E Control+E Meta+E" title="Edit (E)" onClick={onEdit}>
          <Pencil /> Edit
        </Button>
      ) : (
        <Button className="mx-1 sm:mr-0" onClick={() => openAddress(suggestPathOf(item))}>
          <FilePenLine /> Suggest
        </Button>
      )}
    </ItemBar>
  );
}

function CopyLinkButton({ item }: { item: ItemRef }) {
  const toast = useToast();
  async function copy() {
    const link = location.origin + readPathOf(item);
    toast({ text: (await copyText(link)) ? "Link copied." : `The browser did not copy it. The link is ${link}` });
  }
  return (
    <IconButton label="Copy link" onClick={copy}>
      <Link2 />
    </IconButton>
  );
}
