import { type ChangeSet, type ChangeSpec, Compartment, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Ref, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { EditableCopy } from "@/lib/editor/session/editable-copy";
import { FieldBinding } from "@/lib/editor/text/field-binding";
import { followLineEnd } from "@/lib/editor/text/line-end";
import { liveTransaction, remoteTransactions } from "@/lib/editor/text/undo-history";
import { bodyCursors } from "../together/body-cursors";
import { bodyExtensions, locked, writable } from "./body-extensions";

export interface BodyHandle {
  focus(): void;
  /** Makes the edits that `editsFor` finds in the text, as if they had been typed, and returns them. */
  edit<Edits extends ChangeSpec>(editsFor: (body: string) => Edits): Edits;
}

interface Props {
  session: EditableCopy;
  readOnly: boolean;
  /** Those that depend on the item. They change only with the session. */
  extensions: Extension;
  ref: Ref<BodyHandle>;
}

const mode = new Compartment();

/** The browser gives a composition up when its line is drawn again. */
function touchesComposition({ compositionStarted, state }: EditorView, changes: ChangeSet) {
  if (!compositionStarted) return false;
  const { from, to } = state.doc.lineAt(state.selection.main.head);
  return changes.touchesRange(from, to) !== false;
}

/** CodeMirror, tied straight to the session: a key press renders nothing in React. */
export function BodyField({ session, readOnly, extensions, ref }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useImperativeHandle(ref, () => ({
    focus: () => editor.current?.focus(),
    edit(editsFor) {
      const changes = editsFor((editor.current?.state ?? session).doc.toString());
      editor.current?.dispatch({ changes, userEvent: "input" });
      return changes;
    },
  }));

  const wantedMode = readOnly ? locked : writable;
  const firstMode = useEffectEvent(() => wantedMode);

  useLayoutEffect(() => {
    // Two people who type at one place must each keep their own run of keys.
    let typedLast = false;
    const binding: FieldBinding = new FieldBinding(session, "body", {
      selection: () => (view.hasFocus ? view.state.selection.main : undefined),
      wouldDisturb: (changes) => touchesComposition(view, changes),
      show(changes, isLive) {
        if (!isLive) return view.dispatch(remoteTransactions(view.state, changes));
        const moved = typedLast ? undefined : followLineEnd(view.state, changes);
        view.dispatch(liveTransaction(view.state, changes, moved));
        if (moved) binding.select();
      },
    });
    // CodeMirror reads the last of a composition just after its end.
    const release = () => void setTimeout(() => binding.release(), 50);
    const view: EditorView = new EditorView({
      parent: parent.current ?? undefined,
      doc: session.doc,
      extensions: [
        bodyExtensions,
        extensions,
        mode.of(firstMode()),
        bodyCursors(session, binding),
        EditorView.domEventObservers({ compositionend: release, blur: release, focus: () => binding.select() }),
      ],
      dispatchTransactions(transactions) {
        view.update(transactions);
        const own = transactions.filter((each) => !each.annotation(Transaction.remote));
        const changes = own.reduce<ChangeSet | undefined>(
          (all, each) => all?.compose(each.changes) ?? each.changes,
          undefined,
        );
        if (own.some((each) => each.docChanged || each.selection)) typedLast = !changes?.empty;
        if (changes?.empty === false) binding.typed(changes, view.state.doc);
        if (changes) binding.select();
      },
    });
    editor.current = view;
    return () => {
      binding.stop();
      view.destroy();
    };
  }, [session, extensions]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (view && mode.get(view.state) !== wantedMode) view.dispatch({ effects: mode.reconfigure(wantedMode) });
  }, [wantedMode]);

  return <div ref={parent} />;
}
