import type { ReactNode } from "react";
import { Dialog } from "@/app/_ui/dialog";
import { Time } from "@/app/_ui/time";
import type { ItemRef } from "@/lib/client";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { Discussion } from "../../_comments/discussion";
import { proseStyle } from "../../_conflict/marked-text";
import { showSuggestion } from "../../_items/suggestion-link";
import { whoSuggested } from "../wording";

interface Props {
  item: ItemRef;
  suggestion: SuggestionSummary;
  footer?: ReactNode;
  children: ReactNode;
}

/** What every suggestion shows, open or decided: its author, its message and its discussion. */
export function ReviewFrame({ item, suggestion, footer, children }: Props) {
  const { id, created_at, base_version, message } = suggestion;
  const description = (
    <>
      <strong className="wrap-anywhere font-medium text-ink">{whoSuggested(suggestion)}</strong>{" "}
      <Time at={created_at} clock />, from version {base_version}.
    </>
  );
  return (
    <Dialog
      wide
      interrupts
      title={`Suggestion ${id}`}
      description={description}
      footer={footer}
      onClose={() => showSuggestion()}
    >
      <div className="grid grid-cols-1 gap-4">
        {message && (
          <p dir="auto" className={`rounded-lg bg-panel px-3.5 py-2.5 ${proseStyle}`}>
            {message}
          </p>
        )}
        {children}
        <div className="border-t pt-4">
          <Discussion item={item} suggestion={id} />
        </div>
      </div>
    </Dialog>
  );
}
