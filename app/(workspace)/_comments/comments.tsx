import type { EditorView } from "@codemirror/view";
import { type ReactNode, type RefObject, useEffect, useState } from "react";
import { onDemand } from "@/app/_ui/on-demand";
import type { ItemRef } from "@/lib/contract/collections";
import type { EditorProps } from "../_data/use-sessions";
import { RequestReviewDialog } from "./request-review";
import { useLiveComments, usePart } from "./use-comments";
import { useLinkedThread } from "./use-linked-thread";
import { useWishes } from "./use-wishes";

const EditorThreads = onDemand(async () => (await import("./editor-threads")).EditorThreads);
const ReaderThreads = onDemand(async () => (await import("./reader-threads")).ReaderThreads);

type ElementRef = RefObject<HTMLElement | null>;

/** Both stand after the text's pane, in a row that becomes a column on a narrow screen. */
export function EditorComments({
  scroller,
  view,
  ...editor
}: EditorProps & { scroller: ElementRef; view?: EditorView }) {
  return (
    <WhenNeeded item={editor.item} scroller={scroller}>
      {(pane) => view && <EditorThreads {...editor} scroller={pane} view={view} />}
    </WhenNeeded>
  );
}

export function ReaderComments(props: EditorProps & { scroller: ElementRef; article: ElementRef; source: string }) {
  const { item, scroller, article } = props;
  return (
    <WhenNeeded item={item} scroller={scroller}>
      {(pane) => article.current && <ReaderThreads {...props} scroller={pane} article={article.current} />}
    </WhenNeeded>
  );
}

interface Props {
  item: ItemRef;
  scroller: ElementRef;
  children: (scroller: HTMLElement) => ReactNode;
}

/** The code for threads loads once there is one to show, or a sign that there will be. It never holds up the text. */
function WhenNeeded({ item, scroller, children }: Props) {
  const comments = useLiveComments(item);
  useLinkedThread(comments);
  const hasSelected = useWishes(comments, scroller);
  const hasOpen = usePart(comments.list, ({ threads }) => threads.some(({ first }) => !first.resolved_at));
  const hasDrafts = usePart(comments.drafts, ({ drafts }) => drafts.size > 0);
  const isAskedFor = usePart(comments, (state) => !!(state.showsList || state.wantsComment || state.active));
  const asksReview = usePart(comments, (state) => state.asksReview);
  const [pane, setPane] = useState<HTMLElement | null>(null);
  const isNeeded = hasSelected || hasOpen || hasDrafts || isAskedFor;
  useEffect(() => (isNeeded ? setPane(scroller.current) : undefined), [isNeeded, scroller]);
  return (
    <>
      {pane && children(pane)}
      {asksReview && <RequestReviewDialog item={item} onClose={() => comments.update({ asksReview: false })} />}
    </>
  );
}
