import useSWR from "swr";
import type { ItemRef } from "@/lib/contract/collections";
import { client } from "../../_data/client";
import { useAccess } from "../../_data/use-access";
import { useWorkspace } from "../../_data/workspace-context";

/** Whether someone can read the item, as far as this tab knows. */
export function useCanRead(item: ItemRef) {
  const { sharing } = useAccess(item);
  return (id: string) =>
    sharing?.visibility !== "private" || [sharing.owner, ...sharing.people].some((person) => person?.id === id);
}

/** The people whom a comment can name, those who can read the item first. There are none without accounts. */
export function useColleagues(item: ItemRef) {
  const { user } = useWorkspace().session;
  const { data = [], error } = useSWR(user && "/people", () => client.accounts.people());
  const canRead = useCanRead(item);
  const everyone = data.filter(({ active }) => active);
  const others = everyone
    .filter(({ id }) => id !== user?.id)
    .sort((a, b) => Number(canRead(b.id)) - Number(canRead(a.id)));
  return { everyone, others, canRead, error, isLoading: !!user && data.length === 0 && !error };
}
