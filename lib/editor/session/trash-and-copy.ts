import { type Base, ConflictError, type Item } from "@/lib/client";
import { randomKey } from "@/lib/client/transport";
import type { Visibility } from "@/lib/contract/items";
import { folderOf } from "@/lib/paths";
import type { EditorSession } from "./session";
import { isSameText } from "./working-copy";

/** Moves the item to the trash, unless its text has changed since `seen`. Unsaved text stays in its draft. */
export async function moveToTrash(session: EditorSession, shown?: Item): Promise<boolean> {
  const seen = shown ?? (await session.together.checkpoint());
  try {
    const { version } = await session.dependencies.api.trash(seen);
    session.noteChange({ version, deleted: true });
  } catch (error) {
    if (!(error instanceof ConflictError)) throw error;
    if (!error.deleted) {
      if (error.current.version > seen.version && isSameText(error.current, seen))
        return moveToTrash(session, error.current);
      void session.openConflict({ kind: "not-deleted", theirs: error.current });
      session.noteItem(error.current);
      return false;
    }
    session.noteChange({ version: error.current.version, deleted: true });
  }
  session.cancelConflict();
  return true;
}

async function restoredItem({ dependencies: { api } }: EditorSession, seen: Base): Promise<Item> {
  try {
    return await api.restore(seen);
  } catch (error) {
    if (!(error instanceof ConflictError)) throw error;
    // The refusal names the trashed version, or shows that someone else has restored the item.
    return error.deleted ? api.restore(error.current) : error.current;
  }
}

/** Takes the item out of the trash. Unsaved text stays unsaved. */
export async function restoreFromTrash(session: EditorSession): Promise<void> {
  const { conflict, base } = session.getState();
  const item = await restoredItem(session, conflict?.theirs ?? base);
  session.cancelConflict();
  session.noteItem(item);
}

const copyAttempts = new WeakMap<EditorSession, { key: string; folder: string; unchanged: () => boolean }>();

/** Saves the text as a new item in the same folder, and only then lets go of the draft. Trying again cannot make two copies. */
export async function saveCopy(session: EditorSession, visibility?: Visibility): Promise<Item> {
  const last = copyAttempts.get(session);
  const { newer, base } = session.getState();
  const folder = folderOf((newer ?? base).path);
  const attempt = last?.unchanged() ? last : { key: randomKey(), folder, unchanged: session.watchUnchanged() };
  copyAttempts.set(session, attempt);
  const copy = await session.dependencies.api.create(
    { ...session.storedText(), folder: attempt.folder, visibility },
    { idempotencyKey: attempt.key },
  );
  copyAttempts.delete(session);
  if (attempt.unchanged()) session.discard();
  return copy;
}
