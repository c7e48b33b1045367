import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import type { Visitor } from "@/lib/client";
import type { EditorSession } from "@/lib/editor/session/session";
import { isBusy } from "@/lib/editor/session/state";
import { allOf } from "@/lib/history/authors";
import { useEditorState } from "../../_data/use-sessions";
import { useOtherTypists, useSetLive } from "./use-set-live";

/** Suggests writing together while two people have unsaved text. */
export function Suggestion({ session, visitors }: { session: EditorSession; visitors: Visitor[] }) {
  const state = useEditorState(session);
  const setLive = useSetLive(session);
  const [wasDeclined, setDeclined] = useState(false);
  const names = [...new Set(useOtherTypists(visitors).map(({ name }) => name ?? "Someone else"))];
  if (wasDeclined || names.length === 0 || !state.dirty || state.live || state.missing || isBusy(state)) return null;
  const actions = (
    <>
      <Button variant="quiet" onClick={() => setDeclined(true)}>
        Not now
      </Button>
      <Button onClick={() => setLive(true, { bringsEdits: true })}>Start, with my edits</Button>
    </>
  );
  return (
    <Notice actions={actions}>
      <strong className="font-medium">
        {allOf(names)} {names.length > 1 ? "are" : "is"} typing here too.
      </strong>{" "}
      Write together, and you see each other’s words as they are typed.
    </Notice>
  );
}
