import { useState } from "react";
import { mutate } from "swr";
import { useToast } from "@/app/_ui/toast";
import { AlreadyDecidedError, ApiError, ConflictError, type Item } from "@/lib/client";
import { messageOf } from "@/lib/client/error-message";
import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { refusalMessage } from "@/lib/editor/session/outbox";
import type { VerdictDraft } from "@/lib/editor/suggestions/verdict-draft";
import { withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Text } from "@/lib/merge";
import { client } from "../../_data/client";
import { rememberWrite } from "../../_data/item-cache";
import type { EditorProps } from "../../_data/use-sessions";
import { showSuggestion } from "../../_items/suggestion-link";
import { openSuggestionsKey } from "../use-suggestions";

interface Options extends EditorProps {
  id: number;
  draft: VerdictDraft;
  /** Someone else was first. */
  onDecided: (suggestion: SuggestionSummary) => void;
  /** The item has moved on from the version that was shown. */
  onStale: (current: Item) => Promise<void>;
}

export function useDeciding({ item, session, id, draft, onDecided, onStale }: Options) {
  const suggestions = client[item.collection].suggestions(item.id);
  const toast = useToast();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function explain(error: unknown) {
    if (error instanceof AlreadyDecidedError) return onDecided(error.suggestion);
    if (!(error instanceof ConflictError)) {
      return setFailure(error instanceof ApiError ? `Nothing was changed. ${refusalMessage(error)}` : messageOf(error));
    }
    if (error.deleted) return setFailure("Nothing was changed: the page is in the trash.");
    await onStale(error.current);
    setFailure(
      "Not accepted yet: the page has changed. This is now its latest text, with your choices where they still apply. Check it, and try again.",
    );
  }

  /** `work` gives the news of its success. */
  async function attempt(work: () => Promise<string>) {
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    try {
      toast({ text: await work() });
      draft.write();
      if (new URLSearchParams(location.search).get("suggestion") === `${id}`) showSuggestion();
      void mutate(openSuggestionsKey(item));
    } catch (error) {
      await explain(error);
    }
    setBusy(false);
  }

  const accept = (shown: Item, { title, body }: Text, more: { partly: boolean; message: string }) =>
    attempt(async () => {
      const text = { title, body: withLineEndsOf(shown.body, body) };
      const saved = await suggestions.accept(id, { version: shown.version, ...text, ...more });
      // The editor takes it as it takes anyone's save: unsaved text stays, and is merged with it.
      session.noteItem(saved);
      rememberWrite(item.collection, saved);
      return `Suggestion accepted${more.partly ? " in part" : ""}, as version ${saved.version}.`;
    });

  const close = (how: "reject" | "withdraw", message: string) =>
    attempt(async () => `Suggestion ${(await suggestions[how](id, { message })).state}.`);

  return { busy, failure, accept, close };
}
