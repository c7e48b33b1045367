import useSWR, { mutate } from "swr";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import { client } from "./client";
import { useRefetch } from "./use-live";
import { useWorkspace } from "./workspace-context";

const badgeKey = "inbox-badge";

/** Without accounts nobody is mentioned, so what waits is the suggestions of programs. */
async function countWaiting(hasAccount: boolean) {
  if (hasAccount) return (await client.inbox.list({ unread: true, limit: 1 }).page()).unread;
  return (await client.openSuggestions({ limit: 100 }).page()).items.length;
}

/** Entries and suggestions also come and go with their item. */
export const concernsInbox = (event: LiveEvent) =>
  event.kind === "review" ||
  (event.kind === "change" && (event.change.deleted || !!event.change.access || event.change.action === "restored"));

export const refreshBadge = () => mutate(badgeKey);

/** How much waits in the inbox. Marking is in no feed, so other tabs catch up when they get the focus. */
export function useInboxBadge() {
  const { session } = useWorkspace();
  const options = { revalidateIfStale: false, revalidateOnFocus: true, focusThrottleInterval: 0 };
  return useSWR(badgeKey, () => countWaiting(!!session.user), options).data ?? 0;
}

/** Keeps the badge live. One is enough for a page. */
export const useLiveBadge = () => useRefetch(concernsInbox, refreshBadge);
