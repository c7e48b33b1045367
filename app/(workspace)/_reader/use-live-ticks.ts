import { ChangeSet, type Text as Doc } from "@codemirror/state";
import { useMemo, useState } from "react";
import { useToast } from "@/app/_ui/toast";
import type { EditorSession } from "@/lib/editor/session/session";
import { taskWasEdited } from "@/lib/editor/session/tick-queue";
import { followTask } from "@/lib/markdown/tasks";
import { useEditorState } from "../_data/use-sessions";
import { useSettledDoc } from "../_editor/session/use-settled-doc";

/** The live body, in which a tick is one more key. */
export function useLiveTicks(session: EditorSession) {
  const toast = useToast();
  const { joined, sending } = useEditorState(session);
  const settled = useSettledDoc(session);
  // One's own tick shows without the wait.
  const [ticked, setTicked] = useState<{ over: Doc; doc: Doc }>();
  const doc = ticked?.over === settled ? ticked.doc : settled;
  const body = useMemo(() => (joined ? doc.toString() : ""), [joined, doc]);

  function tick(offset: number, checked: boolean) {
    const from = followTask(body, offset, session.doc.toString());
    if (from === undefined) return toast({ text: taskWasEdited });
    const change = ChangeSet.of({ from, to: from + 1, insert: checked ? "x" : " " }, session.doc.length);
    const isSame = (session.doc.sliceString(from, from + 1) !== " ") === checked;
    if (!isSame) session.edit({ doc: change.apply(session.doc) }, { body: change });
    setTicked({ over: settled, doc: session.doc });
  }
  return { body, saving: !!sending, tick };
}
