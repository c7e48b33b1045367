import { Compartment, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { EditorSession } from "@/lib/editor/session/session";
import { remoteTransactions } from "@/lib/editor/text/undo-history";
import { bodyExtensions, locked, writable } from "./body-extensions";

export interface BodyHandle {
  focus(): void;
}

interface Props {
  session: EditorSession;
  readOnly: boolean;
  /** Takes the files that are pasted or dropped. It changes only with the session. */
  attaching: Extension;
  ref: Ref<BodyHandle>;
}

const mode = new Compartment();

/** CodeMirror, tied straight to the session: a key press renders nothing in React. */
export function BodyField({ session, readOnly, attaching, ref }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useImperativeHandle(ref, () => ({ focus: () => editor.current?.focus() }));

  useLayoutEffect(() => {
    let shown = session.doc;
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: shown,
      extensions: [bodyExtensions, attaching, mode.of([])],
      dispatchTransactions(transactions) {
        view.update(transactions);
        if (!transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) return;
        shown = view.state.doc;
        session.edit({ doc: shown });
      },
    });
    editor.current = view;
    const unsubscribe = session.subscribe(() => {
      if (session.doc === shown) return;
      shown = session.doc;
      view.dispatch(remoteTransactions(view.state, shown.toString()));
    });
    return () => {
      unsubscribe();
      view.destroy();
    };
  }, [session, attaching]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another session has another view
  useLayoutEffect(() => {
    editor.current?.dispatch({ effects: mode.reconfigure(readOnly ? locked : writable) });
  }, [session, readOnly]);

  return <div ref={parent} />;
}
