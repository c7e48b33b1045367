import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { pathOf } from "@/lib/contract/collections";
import { thisTab } from "@/lib/editor/browser/tab";
import { useDraftRefs } from "../_data/use-draft-refs";
import { type EditorProps, useEditorState } from "../_data/use-sessions";

/** The reading view shows what is saved, so it must say when this browser holds more. */
export function DraftNotice({ item, session, onEdit }: EditorProps & { onEdit: () => void }) {
  const { base, newer, dirty, saving, lostVersion } = useEditorState(session);
  const hasOther = useDraftRefs().some((ref) => pathOf(ref) === pathOf(item) && ref.tab !== thisTab().id);
  if (!dirty && !hasOther) return null;
  const news = lostVersion
    ? `The workspace was restored from a backup that lacks version ${lostVersion}, whose text is kept here as a draft.`
    : saving
      ? "Your draft is not saved yet."
      : dirty
        ? "You have a draft with unsaved edits."
        : "Another tab of this browser, open or closed, has a draft with unsaved edits.";
  return (
    <div data-notices className="mx-auto w-full max-w-3xl px-3 pb-3 sm:px-10 print:hidden">
      <Notice
        tone="warning"
        className="shadow-float"
        actions={<Button onClick={onEdit}>{dirty ? "Continue writing" : "Open the editor"}</Button>}
      >
        {news} <span className="text-muted">This page shows version {(newer ?? base).version}.</span>
      </Notice>
    </div>
  );
}
