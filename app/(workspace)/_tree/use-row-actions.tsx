import { useState } from "react";
import type { Point } from "@/app/_ui/menu";
import { onDemand } from "@/app/_ui/on-demand";
import { useToast } from "@/app/_ui/toast";
import { useCreateItem } from "../_items/use-create-item";
import type { Entry } from "./model/entries";
import { isAtOrInside } from "./model/folder-memory";
import type { EntryRow } from "./model/rows";
import type { RowAction } from "./row-menu";
import { useTree } from "./use-tree";

const RowMenu = onDemand(async () => (await import("./row-menu")).RowMenu);
const MoveDialog = onDemand(async () => (await import("./moving/move-dialog")).MoveDialog);
const DeleteFileDialog = onDemand(async () => (await import("./delete-file-dialog")).DeleteFileDialog);
const TrashFolderDialog = onDemand(async () => (await import("./trashing/trash-folder-dialog")).TrashFolderDialog);

interface Options {
  rename: (row: EntryRow) => void;
  addFolder: (parent: EntryRow) => void;
  onMoved: (entry: Entry, path: string) => void;
}

/** A row's menu, and the dialogs that it leads to. */
export function useRowActions({ rename, addFolder, onMoved }: Options) {
  const { store, memory } = useTree();
  const toast = useToast();
  const { create } = useCreateItem();
  const [menu, setMenu] = useState<{ row: EntryRow; at: Point; opener: HTMLElement }>();
  const [dialog, setDialog] = useState<{ action: RowAction; entry: Entry }>();
  const closeDialog = () => setDialog(undefined);

  function run(action: RowAction) {
    if (!menu) return;
    const { row, opener } = menu;
    const { entry } = row;
    if (action === "document" || action === "article") void create(`${action}s`, undefined, entry.path);
    else if (action === "private") void create("documents", "private", entry.path);
    else if (action === "folder") addFolder(row);
    else if (action === "rename") rename(row);
    else if (action === "open") opener.querySelector("a")?.click();
    else if (action === "forget") memory.forgetEmpty((folder) => isAtOrInside(folder, entry.path));
    else if (action === "trash" && entry.kind === "item") {
      import("./trashing/trash").then(
        ({ trashPage }) => trashPage(entry, toast),
        () => toast({ text: `“${entry.title}” was not moved to the trash. Check your connection.` }),
      );
    } else setDialog({ action, entry });
  }

  const isOnlyHere = ({ entry, folder }: EntryRow) =>
    !store.listingOf(folder)?.pages.some(({ entries }) => entries.some(({ key }) => key === entry.key));
  const overlay = (
    <>
      {menu && (
        <RowMenu
          key={menu.row.key}
          kind={menu.row.entry.kind === "folder" && isOnlyHere(menu.row) ? "empty folder" : menu.row.entry.kind}
          at={menu.at}
          opener={menu.opener}
          onAction={run}
          onClose={() => setMenu((current) => (current === menu ? undefined : current))}
        />
      )}
      {dialog?.action === "move" && (
        <MoveDialog entry={dialog.entry} onClose={closeDialog} onMoved={(path) => onMoved(dialog.entry, path)} />
      )}
      {dialog?.action === "delete" && <DeleteFileDialog path={dialog.entry.path} onClose={closeDialog} />}
      {dialog?.action === "trashFolder" && <TrashFolderDialog path={dialog.entry.path} onClose={closeDialog} />}
    </>
  );
  return { openMenu: setMenu, menuRow: menu?.row, overlay };
}
