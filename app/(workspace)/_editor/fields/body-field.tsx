import { type ChangeSpec, Compartment, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { EditorSession } from "@/lib/editor/session/session";
import { remoteTransactions } from "@/lib/editor/text/undo-history";
import { bodyExtensions, locked, writable } from "./body-extensions";

export interface BodyHandle {
  focus(): void;
  /** Makes the edits that `editsFor` finds in the text, as if they had been typed, and returns them. */
  edit<Edits extends ChangeSpec>(editsFor: (body: string) => Edits): Edits;
}

interface Props {
  session: EditorSession;
  readOnly: boolean;
  /** Those that depend on the item. They change only with the session. */
  extensions: Extension;
  ref: Ref<BodyHandle>;
}

const mode = new Compartment();

/** CodeMirror, tied straight to the session: a key press renders nothing in React. */
export function BodyField({ session, readOnly, extensions, ref }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useImperativeHandle(ref, () => ({
    focus: () => editor.current?.focus(),
    edit(editsFor) {
      const changes = editsFor(session.doc.toString());
      editor.current?.dispatch({ changes, userEvent: "input" });
      return changes;
    },
  }));

  useLayoutEffect(() => {
    let shown = session.doc;
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: shown,
      extensions: [bodyExtensions, extensions, mode.of([])],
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
  }, [session, extensions]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another session has another view
  useLayoutEffect(() => {
    editor.current?.dispatch({ effects: mode.reconfigure(readOnly ? locked : writable) });
  }, [session, readOnly]);

  return <div ref={parent} />;
}
