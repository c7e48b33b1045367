import { CornerLeftUp, Folder } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { Field } from "@/app/_ui/field";
import { sidebarRowStyle } from "@/app/_ui/sidebar-row";
import { folderOf, nameOf, pathKey } from "@/lib/paths";
import { useFolder } from "../use-tree";

interface Props {
  folder: string;
  /** A folder that is not offered. */
  except?: string;
  onChange: (folder: string) => void;
}

/** A folder's path, which can be typed, or chosen by stepping up and down. */
export function FolderPicker({ folder, except, onChange }: Props) {
  const [shown, setShown] = useState({ folder, pageCount: 1 });
  const { entries, hasMore, error } = useFolder(shown.folder, shown.pageCount);
  const list = useRef<HTMLFieldSetElement>(null);
  const subfolders = entries?.filter(({ kind, path }) => kind === "folder" && pathKey(path) !== pathKey(except ?? ""));

  function choose(folder: string) {
    setShown({ folder, pageCount: 1 });
    onChange(folder);
    // The button that had the focus is about to go.
    list.current?.focus();
  }

  function step(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + by]?.focus();
  }

  return (
    <div>
      <Field
        label="Folder"
        placeholder="The top level"
        hint="Choose one below, or type the path of a new one."
        autoComplete="off"
        spellCheck={false}
        value={folder}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={step}
      />
      <fieldset
        ref={list}
        aria-label="Folders"
        tabIndex={-1}
        className="mt-2 h-48 min-w-0 overflow-y-auto rounded-md border p-1"
        onKeyDown={step}
      >
        {shown.folder !== "" && (
          <button type="button" className={sidebarRowStyle} onClick={() => choose(folderOf(shown.folder))}>
            <CornerLeftUp /> <span className="truncate">Up to {nameOf(folderOf(shown.folder)) || "the top level"}</span>
          </button>
        )}
        {subfolders?.map(({ key, name, path }) => (
          <button key={key} type="button" className={sidebarRowStyle} onClick={() => choose(path)}>
            <Folder /> <span className="truncate">{name}</span>
          </button>
        ))}
        {hasMore && entries?.at(-1)?.kind === "folder" && (
          <button
            type="button"
            className={sidebarRowStyle}
            onClick={() => setShown({ ...shown, pageCount: shown.pageCount + 1 })}
          >
            Show more
          </button>
        )}
        {!subfolders?.length && (
          <p className="px-2 py-1.5 text-[13px] text-muted">
            {subfolders ? "No folders in here" : error ? "Could not load. Trying again…" : "Loading…"}
          </p>
        )}
      </fieldset>
    </div>
  );
}
