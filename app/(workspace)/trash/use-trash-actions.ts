import { useState } from "react";
import { mutate } from "swr";
import { focusContent } from "@/app/_ui/focus";
import { useToast } from "@/app/_ui/toast";
import { type Collection, ConflictError, type ItemSummary, NotFoundError } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { client } from "../_data/client";
import { itemKey, rememberWrite } from "../_data/item-cache";
import { openItem } from "../_items/address";

/** An item as this person saw it in the trash. Its version guards whatever is done to it. */
export type TrashedItem = ItemSummary & { collection: Collection };

/** What the dialog shows. */
export interface TrashDialogState {
  step: "view" | "erase";
  item: TrashedItem;
  warning?: string;
}

export type TrashActions = ReturnType<typeof useTrashActions>;

export function useTrashActions(refresh: () => Promise<unknown>, show: (opened: TrashDialogState | undefined) => void) {
  const toast = useToast();
  const [busy, setBusy] = useState(false);

  async function attempt(item: TrashedItem, notDone: string, work: () => Promise<void>) {
    setBusy(true);
    let next: TrashDialogState | undefined;
    try {
      await work();
    } catch (error) {
      const stale = error instanceof ConflictError ? error : undefined;
      if (stale?.deleted) {
        const warning = `${notDone} It was restored and moved to the trash again since you looked. This is its text now.`;
        next = { step: "view", item: { ...stale.current, collection: item.collection }, warning };
      } else if (stale) {
        // After a further save, the last writer may not be who restored it.
        const restorer = stale.current.version === item.version + 1 ? stale.current.updated_by : null;
        const text = `${notDone} ${restorer ?? "Someone"} has taken it out of the trash.`;
        toast({ text, action: { label: "Open", run: () => openItem(item) } });
      } else {
        toast({
          text:
            error instanceof NotFoundError ? `“${item.title}” is no longer here.` : `${notDone} ${messageOf(error)}`,
        });
      }
    }
    await refresh();
    show(next);
    setBusy(false);
    // The button that had the focus has left with its row.
    if (!next) focusContent();
  }

  return {
    busy,

    restore: (item: TrashedItem) =>
      attempt(item, `“${item.title}” was not restored.`, async () => {
        rememberWrite(item.collection, await client[item.collection].restore(item));
        const publication =
          item.collection === "articles" ? await client.articles.publication(item.id).catch(() => {}) : undefined;
        const page = publication?.taken_down ? " Its public page is still down: open it to publish again." : "";
        toast({ text: `Restored “${item.title}”.${page}`, action: { label: "Open", run: () => openItem(item) } });
      }),

    erase: (item: TrashedItem) =>
      attempt(item, `“${item.title}” was not deleted.`, async () => {
        await client[item.collection].deleteForever(item);
        void mutate(itemKey(item), undefined, { revalidate: false });
        toast({ text: `Deleted “${item.title}” forever.` });
      }),
  };
}
