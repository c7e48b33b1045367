import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import type { ConnectionState } from "@/lib/editor/session/status";
import { useWorkspace } from "./workspace-context";

/** Hears of every change, change of presence, and gain or loss of the stream. */
export function useLive(listener: (event: LiveEvent) => void) {
  const { live } = useWorkspace();
  const hear = useEffectEvent(listener);
  useEffect(() => live.subscribe((event) => hear(event)), [live]);
}

export const isReconnection = (event: LiveEvent) => event.kind === "connection" && event.connected;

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
