import { memo, type RefObject, startTransition, useEffect, useMemo, useRef, useState } from "react";
import { Markdown } from "@/app/_ui/markdown";
import { splitIntoBlocks, withDefinitions } from "@/lib/editor/preview-blocks";
import type { EditorSession } from "@/lib/editor/session";
import { usePreviewScroll } from "./use-preview-scroll";
import { useEditorState } from "./use-sessions";
import { useSettledDoc } from "./use-settled-doc";

/** Parsing a longer unbroken block would hold up typing. */
const longestFormattedBlock = 100_000;

/** `source` is the scrolling pane of Markdown, which the preview keeps pace with. */
export function Preview({ session, source }: { session: EditorSession; source: RefObject<HTMLElement | null> }) {
  const { title } = useEditorState(session);
  const doc = useSettledDoc(session);
  const split = useMemo(() => splitIntoBlocks(doc.iterLines(), doc.length), [doc]);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  usePreviewScroll(scroller, source);
  return (
    <section
      ref={setScroller}
      aria-label="Preview"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="-outline-offset-2 relative min-w-0 flex-1 overflow-y-auto"
    >
      <div className="prose mx-auto max-w-3xl px-5 pt-8 pb-24 sm:px-10 sm:pt-14">
        <p className="not-prose mb-5 font-semibold text-[28px] leading-tight tracking-tight sm:text-[32px]">{title}</p>
        {doc.length === 0 && <p className="text-muted">What you write appears here, formatted.</p>}
        {scroller &&
          split.blocks.map((block, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a block is its place in the text
            <Block key={index} scroller={scroller} first={index === 0} text={withDefinitions(block, split)} />
          ))}
      </div>
    </section>
  );
}

/** Only a block near the viewport is parsed. The others hold its last or likely height. */
const Block = memo(function Block({ text, first, scroller }: { text: string; first: boolean; scroller: HTMLElement }) {
  const element = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(first);
  const [height, setHeight] = useState<number>();
  useEffect(() => {
    let wasNear = false;
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1) as IntersectionObserverEntry;
        if (wasNear) setHeight(boundingClientRect.height);
        wasNear = isIntersecting;
        startTransition(() => setNear(isIntersecting));
      },
      { root: scroller, rootMargin: "100% 0px" },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [scroller]);

  return (
    <div
      ref={element}
      className={first ? "*:first:mt-0" : ""}
      style={near ? undefined : { height: height ?? text.length / 2 }}
    >
      {near &&
        (text.length > longestFormattedBlock ? (
          <p className="whitespace-pre-wrap">{text}</p>
        ) : (
          <Markdown text={text} />
        ))}
    </div>
  );
});
