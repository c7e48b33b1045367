import { useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form, SubmitButton } from "@/app/_ui/form";
import { folderOf, nameOf } from "@/lib/paths";
import { FolderPicker } from "./folder-picker";
import type { Movable } from "./move";
import { pathFromName, selectStem } from "./names";
import { useMoves } from "./use-moves";

interface Props {
  entry: Movable;
  /** Leaves out the folder. */
  renames?: boolean;
  onClose: () => void;
  onMoved?: (path: string) => void;
}

export function MoveDialog({ renames, onClose, onMoved, ...props }: Props) {
  const beginMove = useMoves();
  const [{ entry, move }] = useState(() => ({ entry: props.entry, move: beginMove(props.entry) }));
  const [folder, setFolder] = useState(folderOf(entry.path));
  const label = entry.kind === "item" ? entry.title : nameOf(entry.path);

  async function submit(value: (name: string) => string) {
    const into = folder.trim().replace(/^\/+|\/+$/g, "");
    const path = await move(pathFromName(into, value("name"), entry));
    onClose();
    onMoved?.(path);
  }

  return (
    <Dialog
      title={renames ? "Rename" : "Move to"}
      description={
        <span className="wrap-anywhere line-clamp-3">
          Links to “{label}” keep working.{renames && entry.kind === "item" && " Its title stays as it is."}
        </span>
      }
      onClose={onClose}
    >
      <Form onSubmit={submit} className="grid grid-cols-1 gap-4">
        {!renames && (
          <FolderPicker
            folder={folder}
            except={entry.kind === "folder" ? entry.path : undefined}
            onChange={setFolder}
          />
        )}
        <NameField entry={entry} selects={renames} />
        <div className="order-1 flex justify-end gap-2">
          <Button className="h-9.5" onClick={onClose}>
            Cancel
          </Button>
          <SubmitButton>{renames ? "Rename" : "Move"}</SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}

function NameField({ entry, selects }: { entry: Movable; selects?: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  // Before the dialog would focus it and select all.
  useEffect(() => {
    if (!selects || !field.current) return;
    field.current.focus();
    selectStem(field.current, entry.kind !== "folder");
  }, [selects, entry]);
  return (
    <Field
      ref={field}
      label="Name"
      name="name"
      defaultValue={nameOf(entry.path)}
      autoComplete="off"
      spellCheck={false}
    />
  );
}
