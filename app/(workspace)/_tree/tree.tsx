import { Ellipsis } from "lucide-react";
import { useId, useState } from "react";
import { IconButton } from "@/app/_ui/button";
import { pathOf } from "@/lib/contract/collections";
import { useAllDraftRefs } from "../_data/use-draft-refs";
import { useWorkspace } from "../_data/workspace-context";
import { useOpenItem } from "../_items/address";
import { useOpenFolder } from "./folder-link";
import { keyAt } from "./model/entries";
import { isAtOrInside } from "./model/folder-memory";
import type { EntryRow } from "./model/rows";
import { useDrag } from "./moving/use-drag";
import { NameInput } from "./name-input";
import { TreeHeader } from "./tree-header";
import { NoteRow, TreeRow } from "./tree-row";
import { useRowActions } from "./use-row-actions";
import { useTree } from "./use-tree";
import { useTreeKeys } from "./use-tree-keys";
import { useTreeView } from "./use-tree-view";

export function Tree() {
  const { canWrite } = useWorkspace();
  const { titles } = useTree().store;
  const view = useTreeView();
  const { rows, cursor, naming, height, toggle, addFolder, showMoved } = view;
  const actions = useRowActions({ rename: naming.rename, addFolder, onMoved: showMoved });
  const drag = useDrag(showMoved);
  const { onKey, onClick } = useTreeKeys({ ...view, rename: canWrite ? naming.rename : undefined });
  const [item, folder] = [useOpenItem(), useOpenFolder()];
  const openKey = item ? pathOf(item) : folder && keyAt("folder", folder);
  const drafted = new Set(useAllDraftRefs().map(pathOf));
  const [hovered, setHovered] = useState<string>();
  const id = useId();

  const hasButton = (key: string, index: number) =>
    canWrite &&
    index !== naming.at &&
    (view.isTouch || [hovered, actions.menuRow?.key].includes(key) || index === cursor.at);

  function openMenu(row: EntryRow, index: number, at?: { x: number; y: number }) {
    const opener = document.getElementById(id + index) as HTMLElement;
    const { right, bottom } = opener.getBoundingClientRect();
    cursor.setKey(row.key);
    actions.openMenu({ row, opener, at: at ?? { x: right - 32, y: bottom } });
  }

  function drawRow(index: number) {
    const row = rows[index];
    const style = { top: index * height, height };
    if (!row?.entry) return row && <NoteRow key={row.key} row={row} style={style} {...drag.destination(row.folder)} />;
    const { key, entry } = row;
    const input = index === naming.at && naming.input ? <NameInput {...naming.input} /> : undefined;
    const canChange = canWrite && !input;
    return (
      <TreeRow
        key={key}
        id={id + index}
        ref={view.rowRef}
        row={row}
        style={style}
        input={input}
        tabIndex={index === cursor.at ? 0 : -1}
        isOpen={key === openKey}
        showsName={titles.isShared(entry)}
        hasDraft={drafted.has(key)}
        hasButton={hasButton(key, index)}
        isTarget={!!drag.target && isAtOrInside(entry.path, drag.target)}
        onToggle={() => toggle(row)}
        onPointerEnter={() => setHovered(key)}
        onFocus={() => cursor.setKey(key)}
        onClick={input ? undefined : onClick}
        onKeyDown={(event) => {
          if (!canChange || !(event.key === "ContextMenu" || (event.key === "F10" && event.shiftKey)))
            return onKey(event, row);
          event.preventDefault();
          openMenu(row, index);
        }}
        onContextMenu={(event) => {
          if (!canChange) return;
          event.preventDefault();
          openMenu(row, index, { x: event.clientX, y: event.clientY });
        }}
        {...(canChange && drag.source(entry))}
        {...drag.destination(entry.kind === "folder" ? entry.path : row.folder)}
      />
    );
  }

  // These stand beside the tree, since a button inside a row would become part of its name.
  function drawButton(index: number) {
    const row = rows[index];
    if (!row?.entry || !hasButton(row.key, index)) return null;
    return (
      <IconButton
        key={row.key}
        label="Actions"
        aria-haspopup="menu"
        aria-describedby={id + index}
        tabIndex={index === cursor.at ? 0 : -1}
        className="-outline-offset-2 absolute right-0"
        style={{ top: index * height }}
        onClick={() => openMenu(row, index)}
        {...drag.destination(row.entry.kind === "folder" ? row.entry.path : row.folder)}
      >
        <Ellipsis />
      </IconButton>
    );
  }

  return (
    <section className="flex min-h-56 flex-1 flex-col">
      <TreeHeader onNewFolder={() => addFolder()} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only takes drops, and Move to does the same by keyboard */}
      <div
        ref={view.scroller}
        className={`min-h-0 flex-1 basis-0 overflow-y-auto px-2 pb-8 [overflow-anchor:none] ${drag.target === "" ? "bg-accent-soft" : ""}`}
        onPointerLeave={() => setHovered(undefined)}
        onDragLeave={drag.onDragLeave}
        {...drag.destination("")}
      >
        <div className="relative" style={{ height: rows.length * height }}>
          <div ref={view.tree} role="tree" aria-label="Pages" className="h-full">
            {view.drawn.map(drawRow)}
          </div>
          {view.drawn.map(drawButton)}
        </div>
      </div>
      {actions.overlay}
    </section>
  );
}
