import { Ellipsis, Newspaper, Pin, PinOff } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import type { ItemRef } from "@/lib/contract/collections";
import { usePin } from "../_data/use-pin";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { useWorkspace } from "../_data/workspace-context";
import { useCopyToArticle } from "../_publishing/use-copy-to-article";

/** What is seldom needed, in both views. */
export function ItemMenu({ item, session, children }: EditorProps & { children?: ReactNode }) {
  const { base, newer, dirty, missing } = useEditorState(session);
  const { canWrite } = useWorkspace();
  const copy = useCopyToArticle(item);
  return (
    <Menu
      trigger={
        <IconButton label="More actions" disabled={missing}>
          <Ellipsis />
        </IconButton>
      }
    >
      <PinItem item={item} />
      {canWrite && item.collection === "documents" && (
        <MenuItem onSelect={copy}>
          <Newspaper /> Copy {dirty && `version ${(newer ?? base).version} `}to an article
        </MenuItem>
      )}
      {children}
    </Menu>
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
