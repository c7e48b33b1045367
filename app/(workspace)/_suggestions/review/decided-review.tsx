import { useMemo } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import { useToast } from "@/app/_ui/toast";
import type { ItemRef } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import { etagOf } from "@/lib/contract/collections";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { reviewInBackground } from "@/lib/editor/browser/review-in-background";
import { resolvedText } from "@/lib/editor/conflicts/choices";
import { withLineFeeds } from "@/lib/editor/session/working-copy";
import { changesFrom } from "@/lib/editor/suggestions/changes";
import { draftOf } from "@/lib/editor/suggestions/suggestion-copy";
import { proseStyle } from "../../_conflict/marked-text";
import { useWorkspace } from "../../_data/workspace-context";
import { openAddress, suggestPathOf } from "../../_items/address";
import { useUnsentSuggestions } from "../use-unsent-suggestions";
import { whoDecided } from "../wording";
import { ChangeList } from "./change-list";
import { ReviewFrame } from "./review-frame";
import { UnsentVerdict } from "./unsent-verdict";
import type { LoadedSuggestion } from "./use-suggestion";

/** On today's text if it fits there. Otherwise it stays as it was written, and the overlap is for its reviewer. */
async function draftFrom({ suggestion, base, current }: LoadedSuggestion) {
  const sides = { base: withLineFeeds(base), mine: withLineFeeds(suggestion), theirs: withLineFeeds(current) };
  const merged = resolvedText(await reviewInBackground(sides), {});
  const { title, body, version } = base;
  const from = merged ? current : { ...current, title, body, version, etag: etagOf(version) };
  return draftOf(from, merged ?? sides.mine, suggestion.message ?? undefined);
}

interface Props {
  item: ItemRef;
  loaded: LoadedSuggestion;
  summary: SuggestionSummary;
}

export function DecidedReview({ item, loaded, summary }: Props) {
  const { state, decided_at, decision_message, accepted_version, user_id } = summary;
  const { user } = useWorkspace().session;
  const unsent = useUnsentSuggestions();
  const toast = useToast();
  const changes = useMemo(() => changesFrom(withLineFeeds(loaded.base), withLineFeeds(loaded.suggestion)), [loaded]);

  async function suggestAgain() {
    await unsent.replace(item, await draftFrom(loaded));
    openAddress(suggestPathOf(item));
  }
  const footer = state !== "accepted" && (!user || user.id === user_id) && (
    <Button onClick={() => suggestAgain().catch((error) => toast({ text: messageOf(error) }))}>Suggest again</Button>
  );
  return (
    <ReviewFrame item={item} suggestion={summary} footer={footer}>
      <Notice>
        {loaded.suggestion.state === "open" && "This was decided while you had it open. "}
        <strong className="font-medium">{whoDecided(summary)}</strong> {decided_at && <Time at={decided_at} clock />}
        {accepted_version && `, as version ${accepted_version}`}.
        {decision_message && (
          <p dir="auto" className={`mt-1 ${proseStyle}`}>
            {decision_message}
          </p>
        )}
      </Notice>
      <UnsentVerdict item={item} summary={summary} />
      <div>
        <h3 className="font-medium text-[13px] text-muted">
          As it was suggested, against version {summary.base_version}
        </h3>
        <ChangeList changes={changes} />
      </div>
    </ReviewFrame>
  );
}
