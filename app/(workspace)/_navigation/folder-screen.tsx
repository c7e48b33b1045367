import { FilePlus, FolderX } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, buttonStyle } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { Loading } from "@/app/_ui/on-demand";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { messageOf } from "@/lib/client/error-message";
import { nameOf, pathProblem } from "@/lib/paths";
import { useWorkspace } from "../_data/workspace-context";
import { readPathOf } from "../_items/address";
import { useCreateItem } from "../_items/use-create-item";
import { EntryIcon, EntryLink } from "../_tree/entry-link";
import { FolderLink } from "../_tree/folder-link";
import { FolderTrail } from "../_tree/folder-trail";
import { folderEntry } from "../_tree/model/entries";
import { useReveal } from "../_tree/use-reveal";
import { useFolder, useTree } from "../_tree/use-tree";
import { TopBar } from "./top-bar";

export function FolderScreen({ folder }: { folder: string }) {
  const problem = folder && pathProblem(folder);
  usePageTitle(nameOf(folder) || "Pages");
  return (
    <>
      <TopBar />
      {problem ? (
        <EmptyState icon={<FolderX />} heading="This is not a folder" text={problem}>
          <FolderLink folder="" className={buttonStyle()}>
            Go to the top level
          </FolderLink>
        </EmptyState>
      ) : (
        <FolderContents folder={folder} />
      )}
    </>
  );
}

function FolderContents({ folder }: { folder: string }) {
  const [pageCount, setPageCount] = useState(1);
  const { entries, index, isFresh, hasMore, error } = useFolder(folder, pageCount);
  const { titles } = useTree().lists;
  const { canWrite } = useWorkspace();
  const { create, creating } = useCreateItem();
  useReveal(folderEntry(folder));
  const indexAddress = isFresh && index && readPathOf(index);
  useEffect(() => {
    if (indexAddress) history.replaceState(null, "", indexAddress + location.hash);
  }, [indexAddress]);

  if (!entries || index) {
    return error ? (
      <EmptyState icon={<FolderX />} heading="This folder did not load" text={messageOf(error)} />
    ) : (
      <Loading />
    );
  }
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl px-5 pb-16 sm:px-10">
        {folder && <FolderTrail path={folder} />}
        <div className="mt-1 flex items-center justify-between gap-4">
          <h1 dir="auto" className="wrap-anywhere font-semibold text-[28px] leading-tight tracking-tight">
            {nameOf(folder) || "Pages"}
          </h1>
          {canWrite && (
            <Button variant="primary" disabled={creating} onClick={() => create("documents", undefined, folder)}>
              <FilePlus /> New page
            </Button>
          )}
        </div>
        {entries.length === 0 ? (
          <p className="mt-6 text-muted">
            Nothing is in this folder. It may be new, or it may have been moved: look in the sidebar, or search.
          </p>
        ) : (
          <ul aria-label="In this folder" className="mt-6 divide-y overflow-hidden rounded-lg border">
            {entries.map((entry) => (
              <li
                key={entry.key}
                className="-outline-offset-2 relative flex h-11 items-center gap-2.5 px-3.5 outline-accent hover:bg-panel has-focus-visible:outline-2 [&>svg]:text-muted"
              >
                <EntryIcon entry={entry} />
                <EntryLink entry={entry} showsName={titles.isShared(entry)} />
              </li>
            ))}
          </ul>
        )}
        {hasMore && (
          <Button variant="quiet" className="mt-2 w-full" onClick={() => setPageCount(pageCount + 1)}>
            Show more
          </Button>
        )}
      </div>
    </div>
  );
}
