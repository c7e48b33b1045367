import { Dialog } from "@/app/_ui/dialog";
import { LoadingOrError } from "@/app/_ui/loading-or-error";
import { NotFoundError } from "@/lib/client";
import type { EditorProps } from "../../_data/use-sessions";
import { showSuggestion } from "../../_items/suggestion-link";
import { DecidedReview } from "./decided-review";
import { OpenReview } from "./open-review";
import { Opening } from "./opening";
import { useSuggestion } from "./use-suggestion";

export function ReviewDialog({ item, session, id }: EditorProps & { id: number }) {
  const { loaded, loading, summary, setDecided } = useSuggestion(item, id);
  if (!loaded || !summary) {
    const isMissing = loading.error instanceof NotFoundError;
    if (!loading.error) return <Opening />;
    const description = isMissing ? "This page has no such suggestion." : "It could not be shown.";
    return (
      <Dialog title={`Suggestion ${id}`} description={description} onClose={() => showSuggestion()}>
        {!isMissing && <LoadingOrError {...loading} />}
      </Dialog>
    );
  }
  return summary.state === "open" ? (
    <OpenReview item={item} session={session} loaded={loaded} onDecided={setDecided} />
  ) : (
    <DecidedReview item={item} loaded={loaded} summary={summary} />
  );
}
