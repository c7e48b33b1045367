import { useEffect } from "react";
import useSWR, { mutate as revalidate } from "swr";
import { client } from "../_data/client";
import { homeKey } from "../_data/item-cache";
import { readRecent } from "../_data/recent";
import { useRefetch } from "../_data/use-live";

const recentCount = 10;

async function readHome() {
  const [recent, pinned] = await Promise.all([readRecent(recentCount), client.pins()]);
  return { recent, pinned };
}

export function useHome() {
  const { data, error, mutate } = useSWR(homeKey, readHome, { dedupingInterval: 0 });
  useRefetch(
    (event) => event.kind === "change",
    () => mutate(),
  );
  // Kept for the next visit, it could show for a moment an item that has since been made private.
  useEffect(() => () => void revalidate(homeKey, undefined, { revalidate: false }), []);
  return { home: data, error, retry: () => mutate() };
}
