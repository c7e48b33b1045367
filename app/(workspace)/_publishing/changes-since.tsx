import useSWRImmutable from "swr/immutable";
import { Notice } from "@/app/_ui/notice";
import { Loading } from "@/app/_ui/on-demand";
import type { Item } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { reviewInBackground } from "@/lib/editor/browser/review-in-background";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { ReviewText } from "../_conflict/review-view";
import { client } from "../_data/client";

/** A word diff from an earlier version to `article`, laid out as a merge in which only one side changed. */
export function ChangesSince({ version, article }: { version: number; article: Item }) {
  const { data: review, error } = useSWRImmutable(["changes", article.id, version, article.version], async () => {
    const base = withLineFeeds(await client.articles.version(article.id, version));
    return reviewInBackground({ base, mine: withLineFeeds(article), theirs: base });
  });
  if (error) return <Notice tone="danger">The changes did not load. {messageOf(error)}</Notice>;
  if (!review) return <Loading />;
  const label = `Changes since version ${version}`;
  if ([...review.title, ...review.body].every(({ kind }) => kind === "unchanged")) {
    return <p className="text-muted">The text is the same as in version {version}.</p>;
  }
  return (
    <div>
      <h3 className="mb-2 font-medium text-muted text-xs">{label}</h3>
      <div className="rounded-lg border py-2">
        <ReviewText label={label} review={review} />
      </div>
    </div>
  );
}
