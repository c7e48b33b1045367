import { memo, useEffect, useEffectEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { SectionBlocks } from "@/app/_ui/markdown/blocks";
import { MarkdownFrame } from "@/app/_ui/markdown/frame";
import { jumpTo } from "@/app/_ui/markdown/jump";
import { useSections } from "@/app/_ui/markdown/use-sections";
import type { Resolve } from "@/lib/markdown/destinations";
import type { RenderOptions } from "@/lib/markdown/render";
import type { Section } from "@/lib/markdown/sections";
import { useNearChildren } from "./use-near-children";

interface Props extends RenderOptions {
  source: string;
  scroller: HTMLElement | null;
  onFirstShown: () => void;
}

/** The text is read on another thread, and only the sections near the viewport are drawn. */
export function LongPreview({ source, title, resolve, scroller, onFirstShown }: Props) {
  const sections = useSections(source, title)?.sections;
  const column = useRef<HTMLDivElement>(null);
  const [from, to] = useNearChildren(scroller, column);
  const [sought, setSought] = useState(-Infinity);
  const onJump = (id: string) => {
    const index = sections?.findIndex(({ ids }) => ids.includes(id)) ?? -1;
    // With its neighbours, whose guessed heights would otherwise move it.
    if (index >= 0) flushSync(() => setSought(index));
    jumpTo(id);
  };
  const isShown = !!sections;
  const tellShown = useEffectEvent(onFirstShown);
  useEffect(() => {
    if (isShown) tellShown();
  }, [isShown]);

  return (
    <MarkdownFrame source={source} title={title} onJump={onJump}>
      {!sections && <p className="notice">Formatting…</p>}
      <div ref={column} className="section">
        {sections?.map((section, index) => {
          const isNear = (index >= from && index <= to) || Math.abs(index - sought) <= 1;
          const { start, weight } = section;
          // biome-ignore lint/suspicious/noArrayIndexKey: a section is its place in the text
          return <Part key={index} start={start} weight={weight} {...(isNear && { section, resolve })} />;
        })}
      </div>
    </MarkdownFrame>
  );
}

interface PartProps {
  start: number;
  weight: number;
  section?: Section;
  resolve?: Resolve;
}

/** Without its section, it holds that one's last or likely height. */
const Part = memo(function Part({ start, weight, section, resolve }: PartProps) {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef<number>(undefined);
  const isDrawn = !!section;
  useEffect(() => {
    if (!isDrawn || !element.current) return;
    const observer = new ResizeObserver(([entry]) => {
      height.current = entry?.contentRect.height;
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isDrawn]);

  return (
    <div
      ref={element}
      data-start={start}
      className="section"
      style={section ? undefined : { height: height.current ?? weight / 2 }}
    >
      {section && <SectionBlocks section={section} resolve={resolve} />}
    </div>
  );
});
