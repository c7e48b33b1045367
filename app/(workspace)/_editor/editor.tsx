import { useEffect, useRef } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useShortcut } from "@/app/_ui/use-shortcut";
import { nounOf } from "@/lib/contract/collections";
import { startReviewWorker } from "@/lib/editor/browser/review-in-background";
import { rememberWrite } from "../_data/item-cache";
import { useAccess } from "../_data/use-access";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { UpdateLinksItem } from "../_links/update-links-item";
import { UploadNotices } from "./attachments/upload-notices";
import { BodyComments } from "./fields/body-comments";
import { WritingTools } from "./formatting/writing-tools";
import { Notices } from "./notices/notices";
import { Panes } from "./panes";
import { useOtherVisitors } from "./presence";
import { useLeavingWarning } from "./session/use-leaving-warning";
import { Suggestion } from "./together/suggestion";
import { Toolbar } from "./toolbar";
import { usePanes } from "./use-panes";
import { useSwitchToReading } from "./use-switch-to-reading";

const ConflictDialog = onDemand(async () => (await import("./conflict-dialog")).ConflictDialog);

export function Editor({ item, session }: EditorProps) {
  const { base, conflict, dirty, joined, watching } = useEditorState(session);
  const { can } = useAccess(item);
  const readOnly = !can.edit || !!(joined && watching);
  const visitors = useOtherVisitors(item, dirty);
  const panes = usePanes({ item, session });
  const { body, source, uploads, writing, previewOpen, togglePreview, backToText, attach } = panes;
  usePageTitle(`${dirty ? "• " : ""}${base.title}`);
  useShortcut("s", (event) => {
    event.preventDefault();
    session.save();
  });
  useLeavingWarning({ item, session });
  const read = useSwitchToReading(item, source);

  useEffect(() => {
    // Fetched now, so that a conflict waits for no download.
    void ConflictDialog.preload();
    startReviewWorker();
  }, []);

  const shownBase = useRef(base);
  useEffect(() => {
    if (base.version > shownBase.current.version) rememberWrite(item.collection, base);
    shownBase.current = base;
  }, [item, base]);

  return (
    <>
      <h1 className="sr-only">
        {can.edit ? "Edit" : "Read"} {nounOf(item.collection)}
      </h1>
      <Toolbar
        item={item}
        session={session}
        visitors={visitors}
        previewOpen={previewOpen}
        onTogglePreview={togglePreview}
        onAttach={attach}
        onRead={read}
        menuItems={
          can.edit && (
            <UpdateLinksItem item={item} isLive={joined} edit={(editsFor) => body.current?.edit(editsFor) ?? []} />
          )
        }
      />
      <WritingTools item={item} writing={writing} readOnly={!can.edit} besidePreview={previewOpen} />
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <Panes item={item} session={session} panes={panes} readOnly={readOnly} />
        <BodyComments item={item} session={session} writing={writing} scroller={source} />
      </div>
      <Notices item={item} session={session} onAnswered={backToText}>
        {can.edit && <Suggestion session={session} visitors={visitors} />}
        <UploadNotices uploads={uploads} />
      </Notices>
      {conflict && <ConflictDialog item={item} session={session} conflict={conflict} />}
    </>
  );
}
