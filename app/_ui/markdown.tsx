import { useMemo } from "react";
import { readDocument } from "@/lib/markdown/document";
import type { RenderOptions } from "@/lib/markdown/render";
import { withoutTitle } from "@/lib/markdown/title";
import { Blocks, SectionBlocks } from "./markdown/blocks";
import { MarkdownFrame } from "./markdown/frame";
import type { ToggleTask } from "./markdown/task-box";
import { useSections } from "./markdown/use-sections";

interface Props extends RenderOptions {
  source: string;
  /** Without it, checkboxes are disabled. */
  onToggleTask?: ToggleTask;
  /** Follows a link within the text in place of the browser, which would change the page's address. */
  onJump?: (id: string) => void;
}

/** A longer text is read on another thread, and laid out only where it is in view. */
const longestAtOnce = 300_000;

/** The front matter as properties, and then the text. It brings its own styles. */
export const Markdown = (props: Props) =>
  props.source.length > longestAtOnce ? <Long {...props} /> : <Short {...props} />;

function Short({ source, title, resolve, onToggleTask, onJump }: Props) {
  const nodes = useMemo(() => withoutTitle(readDocument(source).nodes, title), [source, title]);
  return (
    <MarkdownFrame source={source} title={title} onJump={onJump} onToggleTask={onToggleTask}>
      <Blocks nodes={nodes} resolve={resolve} />
    </MarkdownFrame>
  );
}

function Long({ source, title, resolve, onToggleTask, onJump }: Props) {
  const shown = useSections(source, title);
  return (
    // A box's place is one in the text that is shown, which may be a moment behind.
    <MarkdownFrame
      source={source}
      title={title}
      onJump={onJump}
      isBehind={shown?.source !== source}
      onToggleTask={shown?.source === source ? onToggleTask : undefined}
    >
      {!shown && <p className="notice">Formatting…</p>}
      {shown?.sections.map((section, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a section is its place in the text
        <div key={index} className="section far" style={{ containIntrinsicHeight: `auto ${section.weight / 2}px` }}>
          <SectionBlocks section={section} resolve={resolve} />
        </div>
      ))}
    </MarkdownFrame>
  );
}
