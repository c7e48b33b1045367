import { BookLock, FileLock, FilePlus, FolderPlus, Newspaper } from "lucide-react";
import { IconButton } from "@/app/_ui/button";
import { nounOf } from "@/lib/contract/collections";
import { useWorkspace } from "../_data/workspace-context";
import { useCreateItem } from "../_items/use-create-item";

const kinds = [
  { collection: "articles", visibility: "private", icon: <BookLock /> },
  { collection: "documents", visibility: "private", icon: <FileLock /> },
  { collection: "articles", visibility: undefined, icon: <Newspaper /> },
  { collection: "documents", visibility: undefined, icon: <FilePlus /> },
] as const;

/** What these buttons make goes to the top level. */
export function TreeHeader({ onNewFolder }: { onNewFolder: () => void }) {
  const { session, canWrite } = useWorkspace();
  const { create, creating } = useCreateItem();
  return (
    <div className="flex min-h-8 shrink-0 items-center justify-end px-2">
      <h2 className={`flex-1 pl-2 font-medium text-muted text-xs ${canWrite && session.user ? "touch:sr-only" : ""}`}>
        Pages
      </h2>
      {canWrite && (
        <>
          <IconButton label="New folder" onClick={onNewFolder}>
            <FolderPlus />
          </IconButton>
          {kinds
            .filter(({ visibility }) => session.user || !visibility)
            .map(({ collection, visibility, icon }) => {
              const label = `New ${visibility ? "private " : ""}${nounOf(collection)}`;
              return (
                <IconButton
                  key={label}
                  label={label}
                  disabled={creating}
                  onClick={() => create(collection, visibility)}
                >
                  {icon}
                </IconButton>
              );
            })}
        </>
      )}
    </div>
  );
}
