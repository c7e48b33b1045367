import { useEffect, useLayoutEffect, useState, useSyncExternalStore } from "react";
import useSWR, { mutate as revalidate, useSWRConfig } from "swr";
import { type Item, type ItemRef, NotFoundError } from "@/lib/client";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import type { EditorSession } from "@/lib/editor/session/session";
import { wantedVersion } from "@/lib/editor/session/state";
import { client } from "../../_data/client";
import { takeEarlyRead } from "../../_data/early-reads";
import { itemKey } from "../../_data/item-cache";
import { sharingKey } from "../../_data/use-access";
import { useRefetch } from "../../_data/use-live";
import { publicationKey } from "../../_data/use-publication";
import { useSessions } from "../../_data/use-sessions";

const noSubscription = () => () => {};

/** Opens the item's editor, from this tab's draft if there is one, and tells it what the server has. */
export function useItemSession(item: ItemRef) {
  const sessions = useSessions();
  const [session, setSession] = useState<EditorSession | undefined>(() => sessions.find(item));
  const [searched, setSearched] = useState(() => !sessions.mayHaveDraft(item));
  const { cache } = useSWRConfig();
  function read(key: string): Promise<Item> {
    const known = cache.get(key)?.data;
    const answer = takeEarlyRead<Item>(key) ?? client[item.collection].get(item.id);
    // SWR drops an answer that a newer one has overtaken, but not a failure, such as a 404 from before a restore.
    return answer.catch((error) => (cache.get(key)?.data === known ? Promise.reject(error) : read(key)));
  }
  const { data, error, mutate } = useSWR<Item>(itemKey(item), read, {
    compare: (a, b) => a?.version === b?.version,
    dedupingInterval: 0,
    shouldRetryOnError: (error) => !(error instanceof NotFoundError),
  });
  const notFound = error instanceof NotFoundError;

  useEffect(() => {
    if (searched) return;
    void sessions.resume(item).then((found) => {
      if (found) setSession(found);
      setSearched(true);
    });
  }, [sessions, item, searched]);

  // Before the paint, so that an item seen before appears with no "Loading…" in between.
  useLayoutEffect(() => {
    if (session || !searched) return;
    if (!notFound) return data && setSession(sessions.open(item, data));
    // The item is gone, but a closed tab's draft of it must still be within reach.
    let isShown = true;
    void sessions.orphanedDrafts(item).then(
      ([orphan]) => isShown && orphan && setSession(sessions.open(item, orphan.draft.head.base)),
      () => {},
    );
    return () => {
      isShown = false;
    };
  }, [sessions, item, session, searched, data, notFound]);

  useEffect(() => {
    if (notFound) void session?.notFound();
    else if (data) session?.noteItem(data);
  }, [session, data, notFound]);

  useEffect(() => session?.together.show(), [session]);

  const wanted = useSyncExternalStore(
    session?.subscribe ?? noSubscription,
    () => session && wantedVersion(session.getState()),
  );
  useEffect(() => {
    if (wanted) void mutate();
  }, [wanted, mutate]);

  const changeIn = (event: LiveEvent) =>
    event.kind === "change" && itemKey(event.change) === itemKey(item) ? event.change : undefined;
  // An open session asks for new versions itself, but losing or regaining an item makes none.
  useRefetch(
    (event) => {
      const change = changeIn(event);
      return change !== undefined && (!session || notFound || change.access !== null);
    },
    () => mutate(),
  );
  useRefetch(
    (event) => changeIn(event) !== undefined,
    () => Promise.all([sharingKey, publicationKey].map((keyOf) => revalidate(keyOf(item)))),
  );

  return { session, error, notFound, reload: () => mutate() };
}
