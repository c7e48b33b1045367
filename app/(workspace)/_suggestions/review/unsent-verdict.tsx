import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import type { ItemRef } from "@/lib/client";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { proseStyle } from "../../_conflict/marked-text";
import { useVerdictDraft } from "./use-verdict-draft";

/** What this person had written about a suggestion when someone else decided it. */
export function UnsentVerdict({ item, summary }: { item: ItemRef; summary: SuggestionSummary }) {
  const draft = useVerdictDraft(item, summary.id);
  const [written, setWritten] = useState(() => {
    const { message, choices } = draft.read();
    const wordings = Object.values(choices).map(({ wording }) => wording?.text);
    const wasSent = message.trim() === summary.decision_message?.trim();
    return [wasSent ? "" : message, ...wordings].filter((text) => text?.trim()).join("\n\n");
  });
  useEffect(() => {
    if (!written) draft.write();
  }, [draft, written]);
  if (!written) return null;
  return (
    <Notice tone="warning" actions={<Button onClick={() => setWritten("")}>Discard</Button>}>
      You had written this for your own decision. Copy what you still need.
      <p dir="auto" className={`mt-1 text-muted ${proseStyle}`}>
        {written}
      </p>
    </Notice>
  );
}
