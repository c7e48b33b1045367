import { Button } from "@/app/_ui/button";
import type { ItemComments } from "../item-comments";
import { usePart } from "../use-comments";
import { Failure } from "../writing/failure";

/** Says so while the comments are not here, or may be out of date. */
export function ListState({ comments: { list } }: { comments: ItemComments }) {
  const { comments, failure } = usePart(list, (state) => state);
  if (!failure) return comments ? null : <p className="text-[13px] text-muted">Loading…</p>;
  return (
    <div className="flex items-center justify-between gap-2">
      <Failure text={`The comments ${comments ? "may be out of date" : "did not load"}. ${failure}`} />
      <Button onClick={() => list.refresh()}>Try again</Button>
    </div>
  );
}
