import { useEffect } from "react";
import { useSWRConfig } from "swr";
import { client } from "../_data/client";
import { forgetEarlyReads, readEarly } from "../_data/early-reads";
import { itemKey } from "../_data/item-cache";
import { sharingKey, sharingOrNull } from "../_data/use-access";
import { isReconnection, useLive } from "../_data/use-live";
import { useWorkspace } from "../_data/workspace-context";
import { parseAddress } from "../_items/address";

/** Asks for an unseen item when its link is pressed, so that the answer travels while the last screen is taken down. */
export function useReadOnPress() {
  const { cache } = useSWRConfig();
  const isTeam = !!useWorkspace().session.user;
  // Its screen follows the feed only once it is up.
  useLive((event) => (event.kind === "change" || isReconnection(event)) && forgetEarlyReads());
  useEffect(() => {
    const onPress = ({ target, button }: MouseEvent) => {
      const link = button === 0 && target instanceof Element && target.closest("a");
      const item = link && link.origin === location.origin && parseAddress(link.pathname)?.item;
      if (!item || cache.get(itemKey(item))) return;
      readEarly(itemKey(item), () => client[item.collection].get(item.id));
      if (isTeam && !cache.get(sharingKey(item))) readEarly(sharingKey(item), () => sharingOrNull(item));
    };
    // Not `pointerdown`, which also comes when a finger starts to scroll.
    addEventListener("mousedown", onPress, true);
    return () => removeEventListener("mousedown", onPress, true);
  }, [cache, isTeam]);
}
