import { useCallback, useMemo, useRef, useState } from "react";
import useSWR from "swr";
import type { ItemRef, ResolvedLink } from "@/lib/client";
import { sleep } from "@/lib/client/waiting";
import { pathOf } from "@/lib/contract/collections";
import { limits } from "@/lib/contract/limits";
import type { WrittenLink } from "@/lib/contract/links";
import type { LiveEvent } from "@/lib/editor/browser/live-feed";
import { isPlausible, isPublicPage } from "@/lib/links/spelling";
import { type Destination, linkKey, type Resolve } from "@/lib/markdown/destinations";
import { client } from "../_data/client";
import { useRefetch } from "../_data/use-live";
import { browsePathOf, readPathOf } from "../_items/address";

function destinationOf({ to }: ResolvedLink): Destination {
  if (!to) return { kind: "broken" };
  if (to.kind === "file") return { kind: "file", href: to.url, type: to.type };
  if (to.kind === "item") return { kind: "page", href: readPathOf(to) };
  return { kind: "page", href: to.path === "" ? "/" : browsePathOf(to.path) };
}

/** Whether a link may lead elsewhere now. Any change can mend a broken one, or give a folder an index. */
function concerns(event: LiveEvent, item: ItemRef, links: ResolvedLink[] = []) {
  if (event.kind === "file") return links.some(({ to }) => to?.kind !== "item");
  if (event.kind !== "change") return false;
  const changed = pathOf(event.change);
  const isOpen = ({ to }: ResolvedLink) =>
    !to || to.kind === "folder" || (to.kind === "item" && pathOf(to) === changed);
  return changed === pathOf(item) || links.some(isOpen);
}

/** Keeps one answer about an item's links in step with the feed, asking about once a second at most. */
function useAnswer(item: ItemRef, key: unknown[] | null, ask: () => Promise<ResolvedLink[]>) {
  const { data, mutate } = useSWR(key && [pathOf(item), ...key], ask, { keepPreviousData: true });
  useRefetch(
    (event) => concerns(event, item, data),
    () => mutate().then(() => sleep(800)),
  );
  return data;
}

/** Where the links of the saved text lead, or those of an earlier version. */
export const useSavedLinks = (item: ItemRef, version?: number) =>
  useAnswer(item, ["links", version], () => client[item.collection].links(item.id, { version }));

/** The `resolve` for an item's text. A link that the saved text lacks is looked up once it is shown. */
export function useLinks(item: ItemRef, version?: number): Resolve {
  const saved = useSavedLinks(item, version);
  const [unsaved, setUnsaved] = useState<WrittenLink[]>([]);
  const isAsking = unsaved.length > 0;
  const answers = useAnswer(item, isAsking ? unsaved : null, () =>
    client[item.collection].resolveLinks(item.id, unsaved),
  );

  const asked = useRef(new Map<string, WrittenLink>());
  const isQueued = useRef(false);
  const ask = useCallback(({ syntax, target }: WrittenLink) => {
    const key = linkKey({ syntax, target });
    if (asked.current.has(key)) return;
    asked.current.set(key, { syntax, target });
    if (isQueued.current) return;
    isQueued.current = true;
    // It is called while the text renders, when no state may change.
    setTimeout(() => {
      isQueued.current = false;
      setUnsaved([...asked.current.values()].slice(-limits.linkLookups));
    });
  }, []);

  return useMemo(() => {
    const known = new Map([...(answers ?? []), ...(saved ?? [])].map((link) => [linkKey(link), destinationOf(link)]));
    return (link) => {
      if (isPublicPage(link)) return { kind: "page", href: link.target };
      if (!isPlausible(link)) return { kind: "broken" };
      const destination = known.get(linkKey(link));
      if (saved && !destination) ask(link);
      return destination ?? { kind: "pending" };
    };
  }, [saved, answers, ask]);
}
