import { type RefObject, useMemo, useState } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { jumpTo } from "@/app/_ui/markdown/jump";
import { useEditorState, type WritingProps } from "../../_data/use-sessions";
import { useLinks } from "../../_links/use-links";
import { useSettledDoc } from "../session/use-settled-doc";
import { LongPreview } from "./long-preview";
import { usePreviewScroll } from "./use-preview-scroll";

/** To read and draw a longer text at once would hold up typing. */
const longestWhole = 20_000;

/** `source` is the scrolling pane of Markdown, which the preview keeps pace with. */
export function Preview({ item, session, source }: WritingProps & { source: RefObject<HTMLElement | null> }) {
  const { title } = useEditorState(session);
  const doc = useSettledDoc(session);
  const body = useMemo(() => doc.toString(), [doc]);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const follow = usePreviewScroll(scroller, source);
  const text = { source: body, title, resolve: useLinks(item) };
  return (
    <section
      ref={setScroller}
      aria-label="Preview"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="-outline-offset-2 relative min-w-0 flex-1 overflow-y-auto contain-strict"
    >
      <div className="mx-auto max-w-3xl px-5 pt-8 pb-24 sm:px-10 sm:pt-14">
        <p
          dir="auto"
          className="wrap-break-word mb-5 font-semibold text-[28px] leading-tight tracking-tight sm:text-[32px]"
        >
          {title}
        </p>
        {doc.length === 0 && <p className="text-base text-muted">What you write appears here, formatted.</p>}
        {body.length > longestWhole ? (
          <LongPreview {...text} scroller={scroller} onFirstShown={follow} />
        ) : (
          <Markdown {...text} onJump={jumpTo} />
        )}
      </div>
    </section>
  );
}
