import { useEffect, useEffectEvent, useLayoutEffect, useRef, useSyncExternalStore } from "react";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import { RefetchQueue } from "@/lib/editor/browser/refetch-queue";
import type { ConnectionState } from "@/lib/editor/session/status";
import { useWorkspace } from "./workspace-context";

/** Hears of every change, change of presence, and gain or loss of the stream. */
export function useLive(listener: (event: LiveEvent) => void) {
  const { live } = useWorkspace();
  const onEvent = useEffectEvent(listener);
  // SWR starts its first read in a layout effect, and no event may fall between that and this.
  useLayoutEffect(() => live.subscribe((event) => onEvent(event)), [live]);
}

export const isReconnection = (event: LiveEvent) => event.kind === "connection" && event.connected;

/**
 * Keeps what SWR holds in step with the feed. `refetch` calls SWR's `mutate`; it runs after each event that `concerns`
 * it, and after a reconnection, when it is told that changes may have been missed.
 */
export function useRefetch(concerns: (event: LiveEvent) => boolean, refetch: (missed: boolean) => Promise<unknown>) {
  const queue = useRef(new RefetchQueue());
  useLive((event) => {
    const missed = isReconnection(event);
    // A read from before the outage may never end.
    if (missed) queue.current = new RefetchQueue();
    if (missed || concerns(event)) queue.current.add(() => refetch(missed));
  });
  // Nothing follows it from here on. With no view left this sends nothing, but SWR no longer reuses its last read.
  const invalidate = useEffectEvent(() => void refetch(false));
  useEffect(() => () => invalidate(), []);
}

function subscribeToNetwork(listener: () => void) {
  const listening = new AbortController();
  for (const name of ["online", "offline"]) addEventListener(name, listener, listening);
  return () => listening.abort();
}

export function useConnection(): ConnectionState {
  const { live, signedOut } = useWorkspace();
  const online = useSyncExternalStore(subscribeToNetwork, () => navigator.onLine);
  const connected = useSyncExternalStore(live.subscribe, () => live.connected);
  if (!online) return "offline";
  if (signedOut) return "signed-out";
  return connected === false ? "reconnecting" : "live";
}
