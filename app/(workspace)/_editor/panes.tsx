import { Loading, onDemand } from "@/app/_ui/on-demand";
import { folderOf } from "@/lib/paths";
import { useEditorState, type WritingProps } from "../_data/use-sessions";
import { FolderTrail } from "../_tree/folder-trail";
import { BodyField } from "./fields/body-field";
import { TitleField } from "./fields/title-field";
import type { usePanes } from "./use-panes";

const Preview = onDemand(async () => (await import("./preview/preview")).Preview, Loading);

interface Props extends WritingProps {
  panes: ReturnType<typeof usePanes>;
  readOnly: boolean;
}

/** The title and the body, with the preview beside them. */
export function Panes({ item, session, panes: { body, source, extensions, previewOpen }, readOnly }: Props) {
  const { base, newer } = useEditorState(session);
  const { path } = newer ?? base;
  return (
    <div className="flex min-h-0 min-w-0 flex-1">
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
  );
}
