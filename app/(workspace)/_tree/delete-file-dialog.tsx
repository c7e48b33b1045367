import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { useToast } from "@/app/_ui/toast";
import { FileConflictError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { nameOf } from "@/lib/paths";
import { client } from "../_data/client";
import { noteOwnWrite } from "../_data/item-cache";

/** Files have no trash to bring them back from, so this asks first. */
export function DeleteFileDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const toast = useToast();
  const [seen] = useState(() => client.files.head(path).catch((error: Error) => error));
  const [busy, setBusy] = useState(false);
  const name = `“${nameOf(path)}”`;

  async function remove() {
    setBusy(true);
    try {
      const file = await seen;
      if (file instanceof Error) throw file;
      if (file) await client.files.delete(file);
      toast({ text: file ? `Deleted ${name}.` : `${name} was moved or deleted meanwhile.` });
    } catch (error) {
      const reason = error instanceof FileConflictError ? "It has changed since you looked." : messageOf(error);
      toast({ text: `${name} was not deleted. ${reason}` });
    }
    noteOwnWrite();
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="danger" disabled={busy} onClick={remove}>
        Delete file
      </Button>
    </>
  );
  const description = (
    <span className="wrap-anywhere">
      Pages that show or link to {name} will lose it. Their old versions and public pages keep it. Files do not go to
      the trash.
    </span>
  );
  return <Dialog title="Delete this file?" description={description} footer={footer} onClose={onClose} />;
}
