import {
  FileLock,
  FilePlus,
  FolderInput,
  FolderPlus,
  Newspaper,
  PencilLine,
  SquareArrowOutUpRight,
  Trash2,
} from "lucide-react";
import { MenuAt, MenuItem, type Point } from "@/app/_ui/menu";
import { useWorkspace } from "../_data/workspace-context";
import type { Entry } from "./model/entries";

const actions = {
  document: { label: "New page", Icon: FilePlus },
  private: { label: "New private page", Icon: FileLock },
  article: { label: "New article", Icon: Newspaper },
  folder: { label: "New folder", Icon: FolderPlus },
  open: { label: "Open", Icon: SquareArrowOutUpRight },
  rename: { label: "Rename", Icon: PencilLine },
  move: { label: "Move to…", Icon: FolderInput },
  delete: { label: "Delete…", Icon: Trash2 },
  trash: { label: "Move to trash", Icon: Trash2 },
  trashFolder: { label: "Move to trash…", Icon: Trash2 },
  forget: { label: "Remove", Icon: Trash2 },
};
export type RowAction = keyof typeof actions;

const forFolders: RowAction[] = ["document", "private", "article", "folder", "rename", "move"];

const offered: Record<Entry["kind"] | "empty folder", RowAction[]> = {
  folder: [...forFolders, "trashFolder"],
  "empty folder": [...forFolders, "forget"],
  item: ["rename", "move", "trash"],
  file: ["open", "rename", "move", "delete"],
};

interface Props {
  kind: keyof typeof offered;
  at: Point;
  /** Has the focus back before an action runs, which may then take it elsewhere. */
  opener: HTMLElement;
  onAction: (action: RowAction) => void;
  onClose: () => void;
}

export function RowMenu({ kind, at, opener, onAction, onClose }: Props) {
  const { user } = useWorkspace().session;
  const shown = offered[kind].filter((action) => user || action !== "private");
  return (
    <MenuAt at={at} label="Actions" opener={opener} onClose={onClose}>
      {shown.map((action) => {
        const { label, Icon } = actions[action];
        const select = () => {
          opener.focus({ preventScroll: true });
          onAction(action);
        };
        return (
          <MenuItem key={action} onSelect={select}>
            <Icon /> {label}
          </MenuItem>
        );
      })}
    </MenuAt>
  );
}
