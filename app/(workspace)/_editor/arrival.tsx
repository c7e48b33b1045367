import { Time } from "@/app/_ui/time";
import type { Item } from "@/lib/client";

/** "Ada saved version 3 just now", or without accounts "Version 3 was saved elsewhere just now". */
export function Arrival({ item: { updated_by, updated_at, version }, clock }: { item: Item; clock?: boolean }) {
  return (
    <>
      <strong className="font-medium text-ink">
        {updated_by ? `${updated_by} saved version ${version}` : `Version ${version} was saved elsewhere`}
      </strong>{" "}
      <Time at={updated_at} clock={clock} />
    </>
  );
}
