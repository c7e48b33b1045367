import { memo, type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { Markdown } from "@/app/_ui/markdown";
import type { EditorSession } from "@/lib/editor/session/session";
import { splitIntoBlocks, withDefinitions } from "@/lib/editor/text/preview-blocks";
import { useEditorState } from "../../_data/use-sessions";
import { useSettledDoc } from "../session/use-settled-doc";
import { useNearChildren } from "./use-near-children";
import { usePreviewScroll } from "./use-preview-scroll";

/** Parsing a longer unbroken block would hold up typing. */
const longestFormattedBlock = 100_000;

/** `source` is the scrolling pane of Markdown, which the preview keeps pace with. */
export function Preview({ session, source }: { session: EditorSession; source: RefObject<HTMLElement | null> }) {
  const { title } = useEditorState(session);
  const doc = useSettledDoc(session);
  const split = useMemo(() => splitIntoBlocks(doc.iterLines(), doc.length), [doc]);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const column = useRef<HTMLDivElement>(null);
  const [from, to] = useNearChildren(scroller, column);
  usePreviewScroll(scroller, source, column, split.blocks);
  return (
    <section
      ref={setScroller}
      aria-label="Preview"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="-outline-offset-2 relative min-w-0 flex-1 overflow-y-auto contain-strict"
    >
      <div className="prose mx-auto max-w-3xl px-5 pt-8 pb-24 sm:px-10 sm:pt-14">
        <p className="not-prose mb-5 font-semibold text-[28px] leading-tight tracking-tight sm:text-[32px]">{title}</p>
        {doc.length === 0 && <p className="text-muted">What you write appears here, formatted.</p>}
        <div ref={column}>
          {split.blocks.map((block, index) => (
            <Block
              // biome-ignore lint/suspicious/noArrayIndexKey: a block is its place in the text
              key={index}
              near={index >= from && index <= to}
              first={index === 0}
              text={withDefinitions(block, split)}
            />
          ))}
        </div>
      </div>
    </section>
  );
}

/** Only a block near the viewport is parsed. The others hold its last or likely height. */
const Block = memo(function Block({ text, first, near }: { text: string; first: boolean; near: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef<number>(undefined);
  useEffect(() => {
    if (!near || !element.current) return;
    const observer = new ResizeObserver(([entry]) => {
      height.current = entry?.contentRect.height;
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [near]);

  return (
    <div
      ref={element}
      className={first ? "*:first:mt-0" : ""}
      style={near ? undefined : { height: height.current ?? text.length / 2 }}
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
