import { Time } from "@/app/_ui/time";
import { allOf } from "@/lib/history/authors";
import { type UnseenVersions, useAuthors } from "../_data/use-authors";

/**
 * "Ada saved version 3 just now", or without accounts "Version 3 was saved elsewhere just now". It also names whoever
 * else has saved since the version that was seen last.
 */
export function SavedBy({ clock, ...unseen }: UnseenVersions & { clock?: boolean }) {
  const { updated_at, version } = unseen.item;
  const writers = useAuthors({ ...unseen, since: version - 1 });
  const others = useAuthors(unseen).filter((name) => !writers.includes(name));
  return (
    <>
      <strong className="font-medium text-ink">
        {writers.length > 0 ? `${allOf(writers)} saved version ${version}` : `Version ${version} was saved elsewhere`}
      </strong>{" "}
      <Time at={updated_at} clock={clock} />
      {others.length > 0 && `, after changes by ${allOf(others)}`}
    </>
  );
}
