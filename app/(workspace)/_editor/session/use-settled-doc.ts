import type { Text as Doc } from "@codemirror/state";
import { startTransition, useEffect, useState } from "react";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";

/**
 * The body as of the last pause in typing, for work that is too slow for every key. A longer text waits longer. Several
 * typists may never all pause, so a live text is also taken now and then.
 */
export function useSettledDoc(session: EditableCopy) {
  const [doc, setDoc] = useState(session.doc);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let seen: Doc | undefined;
    let dueAt: number | undefined;
    const take = () => {
      dueAt = undefined;
      startTransition(() => setDoc(session.doc));
    };
    const wait = () => {
      if (session.doc === seen) return;
      seen = session.doc;
      const pause = Math.min(400, 100 + seen.length / 500);
      dueAt ??= performance.now() + 500 + seen.length / 200;
      clearTimeout(timer);
      timer = setTimeout(take, session.getState().joined ? Math.min(pause, dueAt - performance.now()) : pause);
    };
    wait();
    const unsubscribe = session.subscribe(wait);
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [session]);
  return doc;
}
