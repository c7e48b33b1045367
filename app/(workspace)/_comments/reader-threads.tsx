import { useLayoutEffect, useMemo } from "react";
import { ReaderSurface } from "./passages/reader-surface";
import { type TextProps, ThreadsOnText } from "./threads-on-text";

export function ReaderThreads({ article, source, ...props }: TextProps & { article: HTMLElement; source: string }) {
  const surface = useMemo(() => new ReaderSurface(article, props.scroller), [article, props.scroller]);
  useLayoutEffect(() => surface.setSource(source), [surface, source]);
  return <ThreadsOnText {...props} surface={surface} />;
}
