import type { Element } from "hast";
import { type HTMLAttributes, startTransition, useEffect, useState } from "react";
import { textOf } from "@/lib/markdown/tree/nodes";
import { type Drawn, drawnBefore, drawSoon } from "./draw";

interface Props extends HTMLAttributes<HTMLElement> {
  tag: "code" | "div" | "span";
  node: Element;
}

/** Code, a formula or a diagram. It is shown as typed until it is drawn, and if it cannot be. */
export function Drawing({ tag: Tag, node, children, ...props }: Props) {
  const { draw: kind = "code", language = "" } = node.facts ?? {};
  const source = textOf(node);
  const [latest, setLatest] = useState<{ kind: string; source: string; drawn: Drawn }>();
  useEffect(() => {
    const wanted = new AbortController();
    const show = (drawn: Drawn) => startTransition(() => setLatest({ kind, source, drawn }));
    drawSoon({ kind, language, source }, wanted.signal, show);
    return () => wanted.abort();
  }, [kind, language, source]);

  // While a diagram is being typed, the last one holds its place.
  const holds = latest?.kind === kind && (latest.source === source || kind === "diagram");
  const { html, problem } = drawnBefore({ kind, language, source }) ?? (holds ? latest.drawn : {});
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the libraries escape the author's text
  if (html) return <Tag {...props} data-drawn dangerouslySetInnerHTML={{ __html: html }} />;
  return (
    <Tag {...props}>
      {children}
      {problem && <p className="notice">{problem}</p>}
    </Tag>
  );
}
