import { useMemo, useSyncExternalStore } from "react";
import { type Toast, useToast } from "@/app/_ui/toast";
import type { EditorSession } from "@/lib/editor/session/session";
import { applyTicks, TickQueue } from "@/lib/editor/session/tick-queue";
import { client } from "../_data/client";
import { rememberWrite } from "../_data/item-cache";
import type { EditorProps } from "../_data/use-sessions";

/** A queue outlives the view, so that its ticks arrive, in order, after the person has moved on. */
const queues = new WeakMap<EditorSession, TickQueue>();

function queueOf({ item, session }: EditorProps, toast: (toast: Toast) => void) {
  const existing = queues.get(session);
  if (existing) return existing;
  const queue = new TickQueue({
    api: client[item.collection],
    latest: () => session.getState().newer ?? session.getState().base,
    noteSave(saved) {
      rememberWrite(item.collection, saved);
      return session.noteOwnSave(saved);
    },
    noteItem(saved) {
      session.noteItem(saved);
      rememberWrite(item.collection, saved);
    },
    report: (text) => toast({ text }),
  });
  const warn = (event: Event) => event.preventDefault();
  queue.subscribe(() => (queue.getPending().length > 0 ? addEventListener : removeEventListener)("beforeunload", warn));
  queues.set(session, queue);
  return queue;
}

/** The saved body with the ticks that are on their way, and the way to make another. */
export function useTicks(editor: EditorProps, savedBody: string) {
  const queue = queueOf(editor, useToast());
  const pending = useSyncExternalStore(queue.subscribe, queue.getPending);
  const body = useMemo(() => applyTicks(savedBody, pending).body, [savedBody, pending]);
  return {
    body,
    saving: pending.length > 0,
    tick: (offset: number, checked: boolean) => queue.add({ body, offset, checked }),
  };
}
