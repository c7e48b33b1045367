import { FileText, Newspaper, RotateCcw, Trash2 } from "lucide-react";
import { Button, IconButton } from "@/app/_ui/button";
import { Time } from "@/app/_ui/time";
import type { Collection, ItemSummary } from "@/lib/client";
import { useAccess } from "../_data/use-access";
import type { TrashActions, TrashDialogState, TrashedItem } from "./use-trash-actions";

export const DeletedBy = ({ item }: { item: ItemSummary }) => (
  <>
    Deleted {item.updated_by && `by ${item.updated_by} `}
    <Time at={item.updated_at} /> <span className="wrap-anywhere">· Was at {item.path}</span>
  </>
);

interface Props {
  collection: Collection;
  entries: ItemSummary[];
  actions: TrashActions;
  onOpen: (opened: TrashDialogState) => void;
  onMore?: () => void;
}

export function TrashList({ collection, entries, actions, onOpen, onMore }: Props) {
  if (entries.length === 0) return null;
  return (
    <section className="mt-8">
      <h2 className="mb-2 font-medium text-muted text-xs capitalize">{collection}</h2>
      <ul aria-label={`Deleted ${collection}`} className="divide-y overflow-hidden rounded-lg border">
        {entries.map((entry) => (
          <TrashRow key={entry.id} item={{ ...entry, collection }} actions={actions} onOpen={onOpen} />
        ))}
      </ul>
      {onMore && (
        <Button variant="quiet" className="mt-2 w-full" onClick={onMore}>
          Show more {collection}
        </Button>
      )}
    </section>
  );
}

function TrashRow({ item, actions, onOpen }: Pick<Props, "actions" | "onOpen"> & { item: TrashedItem }) {
  const { can, loading } = useAccess(item);
  const Icon = item.collection === "documents" ? FileText : Newspaper;
  return (
    <li aria-busy={loading} className="flex items-center gap-1 pr-2 hover:bg-panel">
      <button
        type="button"
        aria-haspopup="dialog"
        className="-outline-offset-2 flex min-w-0 flex-1 cursor-pointer items-center gap-3 rounded-lg px-3.5 py-2.5 text-left"
        onClick={() => onOpen({ step: "view", item })}
      >
        <Icon className="text-muted max-sm:hidden" />
        <span className="min-w-0">
          <span className="block truncate font-medium">{item.title}</span>{" "}
          <span className="block text-muted text-xs">
            <DeletedBy item={item} />
          </span>
        </span>
      </button>
      {can.edit && !loading && (
        <Button disabled={actions.busy} onClick={() => actions.restore(item)}>
          <RotateCcw className="max-sm:hidden" /> Restore
        </Button>
      )}
      {can.delete_forever && (
        <IconButton label="Delete forever" disabled={actions.busy} onClick={() => onOpen({ step: "erase", item })}>
          <Trash2 />
        </IconButton>
      )}
    </li>
  );
}
