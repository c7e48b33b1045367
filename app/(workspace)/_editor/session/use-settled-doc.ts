import { startTransition, useEffect, useState } from "react";
import type { EditorSession } from "@/lib/editor/session/session";

/** The body as of the last pause in typing, for work that is too slow for every key. A longer text waits longer. */
export function useSettledDoc(session: EditorSession) {
  const [doc, setDoc] = useState(session.doc);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const wait = () => {
      clearTimeout(timer);
      const pause = Math.min(400, 100 + session.doc.length / 500);
      timer = setTimeout(() => startTransition(() => setDoc(session.doc)), pause);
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
