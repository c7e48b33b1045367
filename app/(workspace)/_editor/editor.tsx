import { useEffect, useMemo, useRef, useState } from "react";
import { focusContent } from "@/app/_ui/focus";
import { Loading, onDemand } from "@/app/_ui/on-demand";
import { usePageTitle } from "@/app/_ui/use-page-title";
import { useShortcut } from "@/app/_ui/use-shortcut";
import { nounOf } from "@/lib/contract/collections";
import { startReviewWorker } from "@/lib/editor/browser/review-in-background";
import type { EditorSession } from "@/lib/editor/session/session";
import { folderOf } from "@/lib/paths";
import { rememberWrite } from "../_data/item-cache";
import { useAccess } from "../_data/use-access";
import { type EditorProps, useEditorState } from "../_data/use-sessions";
import { pageCompletion } from "../_links/page-completion";
import { UpdateLinksItem } from "../_links/update-links-item";
import { FolderTrail } from "../_tree/folder-trail";
import { UploadNotices } from "./attachments/upload-notices";
import { useUploads } from "./attachments/use-uploads";
import { BodyField, type BodyHandle } from "./fields/body-field";
import { TitleField } from "./fields/title-field";
import { Writing } from "./formatting/writing";
import { WritingTools } from "./formatting/writing-tools";
import { Notices } from "./notices/notices";
import { useOtherVisitors } from "./presence";
import { useLeavingWarning } from "./session/use-leaving-warning";
import { Suggestion } from "./together/suggestion";
import { Toolbar } from "./toolbar";
import { useSwitchToReading } from "./use-switch-to-reading";

const Preview = onDemand(async () => (await import("./preview/preview")).Preview, Loading);
const ConflictDialog = onDemand(async () => (await import("./conflict-dialog")).ConflictDialog);

/** Carries the choice from one item to the next. */
let previewWasOpen = false;

/** On a narrow screen the preview takes the text's place, which would leave an empty item nowhere to type. */
const opensWithPreview = ({ doc }: EditorSession) =>
  previewWasOpen && (doc.length > 0 || matchMedia("(min-width: 64rem)").matches);

export function Editor({ item, session }: EditorProps) {
  const { base, newer, conflict, dirty, joined, watching } = useEditorState(session);
  const { path } = newer ?? base;
  const { can } = useAccess(item);
  const readOnly = !can.edit || !!(joined && watching);
  const visitors = useOtherVisitors(item, dirty);
  const [previewOpen, setPreviewOpen] = useState(() => opensWithPreview(session));
  const body = useRef<BodyHandle>(null);
  const source = useRef<HTMLDivElement>(null);
  usePageTitle(`${dirty ? "• " : ""}${base.title}`);
  useShortcut("s", (event) => {
    event.preventDefault();
    session.save();
  });
  useLeavingWarning({ item, session });
  const { uploads, extension } = useUploads({ item, session });
  const writing = useMemo(() => new Writing(uploads), [uploads]);
  const extensions = useMemo(() => [extension, pageCompletion(item), writing.extension], [extension, item, writing]);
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

  const togglePreview = () => {
    previewWasOpen = !previewOpen;
    setPreviewOpen(previewWasOpen);
  };

  const backToText = () => {
    if (source.current?.offsetParent) body.current?.focus();
    else focusContent();
  };

  const attach = (files: File[]) => {
    uploads.add(files);
    backToText();
  };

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
      <div className="flex min-h-0 flex-1">
        <div
          ref={source}
          className={`min-w-0 flex-1 overflow-y-auto contain-strict ${previewOpen ? "max-lg:hidden" : ""}`}
        >
          <div className="mx-auto max-w-3xl px-5 pt-1 sm:px-10 sm:pt-6">
            <div className="h-8 touch:h-11">{folderOf(path) && <FolderTrail path={path} />}</div>
            <TitleField session={session} readOnly={readOnly} onDone={() => body.current?.focus()} />
            <BodyField ref={body} session={session} readOnly={readOnly} extensions={extensions} />
          </div>
        </div>
        {previewOpen && (
          <div className="flex min-w-0 flex-1 lg:border-l">
            <Preview item={item} session={session} source={source} />
          </div>
        )}
      </div>
      <Notices item={item} session={session} onAnswered={backToText}>
        {can.edit && <Suggestion session={session} visitors={visitors} />}
        <UploadNotices uploads={uploads} />
      </Notices>
      {conflict && <ConflictDialog item={item} session={session} conflict={conflict} />}
    </>
  );
}
