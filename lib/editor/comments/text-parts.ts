import type { Comment } from "@/lib/contract/comments";

export interface TextPart {
  kind: "text" | "link" | "mention";
  from: number;
  text: string;
}

/** It ends before closing punctuation, and before a bracket that it did not open. */
const address = /\bhttps?:\/\/(?:[^\s<>()"“”]|\([^\s<>()]*\))*(?:[^\s<>()"“”.,;:!?'’\]]|\([^\s<>()]*\))/gi;

/** A comment's text, cut at its mentions and web addresses. */
export function partsOf({ text, mentions }: Pick<Comment, "text" | "mentions">): TextPart[] {
  const spans = [
    ...mentions.map(({ range: [from, to] }) => ({ kind: "mention" as const, from, to })),
    ...Array.from(text.matchAll(address), ({ index: from, 0: found }) => ({
      kind: "link" as const,
      from,
      to: from + found.length,
    })),
  ].sort((a, b) => a.from - b.from);
  const parts: TextPart[] = [];
  let reached = 0;
  const add = (kind: TextPart["kind"], to: number) => {
    if (to > reached) parts.push({ kind, from: reached, text: text.slice(reached, to) });
    reached = to;
  };
  for (const { kind, from, to } of spans) {
    if (from < reached) continue;
    add("text", from);
    add(kind, to);
  }
  add("text", text.length);
  return parts;
}
