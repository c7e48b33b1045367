import type { Range } from "@/lib/markdown/offsets";
import { commentLine } from "@/lib/markdown/syntax/blocks";
import { visibleExcerpt } from "@/lib/markdown/visible-text";

/** A stretch of a body that can be turned into plain text on its own. */
export interface Passage {
  /** `hidden` is what a reader does not see as text, such as front matter and comments. */
  kind: "prose" | "heading" | "code" | "hidden";
  start: number;
  end: number;
  /** Brackets in it name a link that is defined elsewhere. */
  hasReferences?: boolean;
}

/** A passage ends at the first block after `usualLength`, and is cut if there is none. */
const usualLength = 500;
const greatestLength = 2000;

const fenceLine = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}(?!.*?`)|~{3,})/;
const headingLine = /^[ \t>]*#{1,6}[ \t]/;
const underline = /^ {0,3}(?:=+|-+)[ \t]*$/;
const opensBlock = /^[ \t>]*(?:$|\||[-*+] |\d{1,9}[.)] )/;
const definition = /^ {0,3}\[([^[\]^][^[\]]{0,200})\]:[ \t]*\S+(?:[ \t]+["'(]|$)/;

/** What a page leaves out: front matter and comments. */
function hiddenRanges(source: string): Range[] {
  const { text, sourceOffset } = visibleExcerpt(source);
  if (text === source) return [];
  const ranges: Range[] = [];
  let reached = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === commentLine) continue;
    const origin = sourceOffset(at);
    if (origin > reached) ranges.push([reached, origin]);
    reached = origin + 1;
  }
  return [...ranges, [reached, source.length]];
}

/** After a space, or failing that any punctuation, so that no word is cut. */
function cutBefore(text: string, limit: number) {
  const tail = text.slice(limit - usualLength, limit);
  const gap = /^.*\s/s.exec(tail) ?? /^.*[\p{P}]/su.exec(tail);
  if (gap) return { at: limit - usualLength + gap[0].length, isClean: true };
  return { at: (text.codePointAt(limit - 1) as number) > 0xffff ? limit - 1 : limit, isClean: false };
}

const labelOf = (text: string) => text.trim().replace(/\s+/g, " ").toLowerCase();

/** Reads lines and not a tree, which is quick and enough to tell text from code. */
export function passagesOf(body: string): Passage[] {
  // Of the same length, so that places hold for the body.
  const text = body.replace(/\r\n?/g, (ending) => (ending === "\r" ? "\n" : " \n"));
  const passages: Passage[] = [];
  const labels = new Set<string>();
  let open: Passage | undefined;
  let fence: string | undefined;
  let paragraphStart: number | undefined;

  function add(kind: Passage["kind"], start: number, end: number, mayBreak: boolean) {
    const isFull = open && (end - open.start > greatestLength || (mayBreak && start - open.start >= usualLength));
    if (open?.kind === kind && !isFull && kind !== "heading") open.end = end;
    else {
      for (let from = start; from < end; from = open.end) {
        const cut = kind !== "hidden" && end - from > greatestLength && cutBefore(text, from + greatestLength);
        open = { kind, start: from, end: cut ? cut.at : end };
        passages.push(open);
        if (cut && !cut.isClean) passages.push({ kind: "hidden", start: cut.at - 64, end: cut.at + 64 });
      }
    }
  }

  function addLine(start: number, end: number) {
    const line = text.slice(start, end).trimEnd();
    const marks = fenceLine.exec(line)?.[1];
    const above = paragraphStart;
    paragraphStart = undefined;
    if (fence && !(marks?.startsWith(fence) && line.endsWith(marks))) return add("code", start, end, true);
    if (marks) fence = fence ? undefined : marks;
    const label = definition.exec(line)?.[1];
    if (label) labels.add(labelOf(label));
    if (marks || label) return add("hidden", start, end, false);
    if (headingLine.test(line)) return add("heading", start, end, true);
    if (above !== undefined && open && open.start <= above && underline.test(line)) {
      open.end = above;
      return add("heading", above, end, true);
    }
    const isBreak = opensBlock.test(line);
    if (!isBreak) paragraphStart = above ?? start;
    add("prose", start, end, isBreak);
  }

  let at = 0;
  let lineEnd = 0;
  for (const [start, end] of [...hiddenRanges(text), [text.length, text.length] as const]) {
    for (; at < start; at = Math.min(lineEnd, start)) {
      if (lineEnd <= at) lineEnd = text.indexOf("\n", at) + 1 || text.length;
      addLine(at, Math.min(lineEnd, start));
    }
    add("hidden", start, end, false);
    [at, paragraphStart] = [end, undefined];
  }
  if (labels.size === 0) return passages;
  return passages.map((passage) => {
    const bracketed = text.slice(passage.start, passage.end).match(/(?<=\[)[^[\]]+(?=\](?!\())/g);
    return { ...passage, hasReferences: bracketed?.some((label) => labels.has(labelOf(label))) };
  });
}
