import useSWR, { mutate as revalidate } from "swr";
import { useToast } from "@/app/_ui/toast";
import { messageOf } from "@/lib/client/error-message";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import { client } from "./client";
import { homeKey } from "./item-cache";

const readPins = async () => (await client.pins()).map(pathOf);

/** Whether this person has pinned the item, and the way to change that. */
export function usePin(item: ItemRef) {
  const toast = useToast();
  const { data: pins = [], mutate } = useSWR("/pins", readPins);
  const pinned = pins.includes(pathOf(item));
  async function toggle() {
    const next = pinned ? pins.filter((path) => path !== pathOf(item)) : [...pins, pathOf(item)];
    const write = client[item.collection][pinned ? "unpin" : "pin"](item.id);
    await mutate(
      write.then(() => next),
      { optimisticData: next },
    ).catch((error) => toast({ text: `Could not ${pinned ? "unpin" : "pin"} it. ${messageOf(error)}` }));
    // The feed says nothing of pins.
    void revalidate(homeKey);
  }
  return { pinned, toggle };
}
