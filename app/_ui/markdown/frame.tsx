import type { MouseEvent, ReactNode } from "react";
import { percentDecoded } from "@/lib/markdown/anchors";
import { copyCodeOnClick } from "./copy-code";
import { Properties } from "./properties";
import { type ToggleTask, ToggleTaskContext } from "./task-box";

interface Props {
  source: string;
  title?: string;
  onToggleTask?: ToggleTask;
  onJump?: (id: string) => void;
  /** The blocks are those of an earlier source, or not there yet. */
  isBehind?: boolean;
  children: ReactNode;
}

/** What stands around the blocks of one text. */
export function MarkdownFrame({ source, title, onToggleTask, onJump, isBehind, children }: Props) {
  const onClick = (event: MouseEvent) => {
    copyCodeOnClick(event);
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!onJump || !href?.startsWith("#")) return;
    event.preventDefault();
    onJump(percentDecoded(href.slice(1)));
  };
  return (
    <ToggleTaskContext value={onToggleTask}>
      <Properties source={source} title={title} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the clicks are those of buttons and links */}
      <div className="markdown" aria-busy={isBehind || undefined} onClick={onClick}>
        {children}
      </div>
    </ToggleTaskContext>
  );
}
