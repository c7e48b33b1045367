import useSWR from "swr";
import { type ItemRef, NotFoundError, type Sharing } from "@/lib/client";
import { pathOf } from "@/lib/contract/collections";
import type { Abilities } from "@/lib/contract/sharing";
import { client } from "./client";
import { takeEarlyRead } from "./early-reads";
import { useWorkspace } from "./workspace-context";

export interface Access {
  can: Abilities;
  /** Missing in local mode, and until the server has answered. */
  sharing?: Sharing;
  /** No longer shared with this person, or erased. The server does not tell which. */
  lost: boolean;
  loading: boolean;
}

export const sharingKey = (item: ItemRef) => `${pathOf(item)}/sharing`;

export const sharingOrNull = ({ collection, id }: ItemRef) =>
  client[collection].sharing(id).catch((error) => (error instanceof NotFoundError ? null : Promise.reject(error)));

/** What this person may do with an item. It only decides which controls to show; the server has the last word. */
export function useAccess(item: ItemRef): Access {
  const { session, canWrite } = useWorkspace();
  const { data, error } = useSWR(
    session.user && sharingKey(item),
    (key) => takeEarlyRead<Sharing | null>(key) ?? sharingOrNull(item),
  );
  const lost = data === null;
  const sharing = data ?? undefined;
  const edit = canWrite && !lost;
  const byRole = {
    edit,
    review: !lost,
    share: false,
    publish: edit && item.collection === "articles",
    delete_forever: !session.user,
  };
  return { can: sharing?.can ?? byRole, sharing, lost, loading: !!session.user && data === undefined && !error };
}
