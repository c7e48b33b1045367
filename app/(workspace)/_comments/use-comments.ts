import { useLayoutEffect, useSyncExternalStore } from "react";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { takeOverDrafts } from "@/lib/editor/comments/drafts";
import type { Observable } from "@/lib/editor/comments/observable";
import { accountOf } from "../_data/use-account";
import { useReviewChanges } from "../_data/use-review-changes";
import { useWorkspace } from "../_data/workspace-context";
import { ItemComments } from "./item-comments";

/** A page serves one account, and is loaded afresh for another. */
const byItem = new Map<string, ItemComments>();

export function useComments({ collection, id }: ItemRef): ItemComments {
  const { session } = useWorkspace();
  const known = byItem.get(pathOf({ collection, id }));
  if (known) return known;
  const account = `${session.workspace}/${accountOf(session)}`;
  // Whoever wrote in local mode was the admin.
  if (session.user?.role === "admin") takeOverDrafts(`${session.workspace}/local`, account);
  const comments = new ItemComments({ collection, id }, account);
  byItem.set(pathOf(comments.item), comments);
  return comments;
}

/** Also keeps them in step with the feed, reading only those that change. */
export function useLiveComments(item: ItemRef): ItemComments {
  const comments = useComments(item);
  useLayoutEffect(() => comments.follow(), [comments]);
  useReviewChanges((change) => {
    if (!change) comments.list.refresh();
    else if (change.comment && pathOf(change) === pathOf(item)) comments.list.refresh(change.comment);
  });
  return comments;
}

/** One part of a store's state. `pick` must not make a new object. */
export const usePart = <State extends object, Part>(store: Observable<State>, pick: (state: State) => Part) =>
  useSyncExternalStore(store.subscribe, () => pick(store.getState()));
