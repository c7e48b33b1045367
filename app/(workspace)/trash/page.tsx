"use client";

import { Trash2 } from "lucide-react";
import { useState } from "react";
import { EmptyState } from "@/app/_ui/empty-state";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { usePageTitle } from "@/app/_ui/use-page-title";
import type { Collection } from "@/lib/client";
import { client } from "../_data/client";
import { usePages } from "../_data/use-pages";
import { TopBar } from "../_navigation/top-bar";
import { TrashDialog } from "./trash-dialog";
import { TrashList } from "./trash-list";
import { type TrashDialogState, useTrashActions } from "./use-trash-actions";

function useTrash(collection: Collection) {
  const { entries, ...pages } = usePages(
    `/${collection}?trashed`,
    (cursor) => client[collection].list({ trashed: true, cursor }).page(),
    (event): boolean =>
      event.kind === "change" &&
      event.change.collection === collection &&
      (event.change.deleted || !entries || entries.some(({ id }) => id === event.change.id)),
  );
  return { collection, entries, ...pages };
}

export default function TrashPage() {
  usePageTitle("Trash");
  const lists = [useTrash("documents"), useTrash("articles")];
  const refresh = () => Promise.all(lists.map((list) => list.refresh()));
  const [opened, setOpened] = useState<TrashDialogState>();
  const actions = useTrashActions(refresh, setOpened);

  return (
    <>
      <TopBar />
      {lists.some(({ entries }) => !entries) ? (
        <LoadingOrError error={lists.find(({ error }) => error)?.error} retry={refresh} />
      ) : lists.every(({ entries }) => entries?.length === 0) ? (
        <EmptyState
          icon={<Trash2 />}
          heading="The trash is empty"
          text="What you delete waits here, with its history, until it is restored or deleted forever."
        />
      ) : (
        <div className="min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-3xl px-5 pb-24 sm:px-10 sm:pt-6">
            <h1 className="font-semibold text-[28px] tracking-tight sm:text-[32px]">Trash</h1>
            <p className="mt-1 text-muted">
              Items stay here, with their history, until they are restored or deleted forever.
            </p>
            {lists.map(({ collection, entries = [], hasMore, loadMore }) => (
              <TrashList
                key={collection}
                collection={collection}
                entries={entries}
                actions={actions}
                onOpen={setOpened}
                onMore={hasMore ? loadMore : undefined}
              />
            ))}
          </div>
        </div>
      )}
      {opened && <TrashDialog opened={opened} actions={actions} onOpen={setOpened} />}
    </>
  );
}
