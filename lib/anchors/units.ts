import type { Range } from "../markdown/offsets";

/** A section, a block or a sentence, without the white space around it. */
export interface Unit {
  from: number;
  to: number;
  text: string;
  /** Equal for two units that differ only in how they are laid out. */
  key: string;
  /** A section's heading, and otherwise the key. */
  title: string;
  /** The unit that it was cut from. */
  parent?: Unit;
  /** The heading or list item that it is nested under. */
  owner?: Unit;
  children?: Unit[];
  /** The same unit in the other text. */
  partner?: Unit;
  /** The paired unit beside it, if both are pieces of what is one unit in the other text. */
  joinedTo?: Unit;
  previous?: Unit;
  next?: Unit;
}

export type Level = "section" | "block" | "sentence";

/** The rest of a unit with more parts than this stays in one piece. */
const MOST_PARTS = 200_000;

const FENCE_OR_HEADING = /^[ \t>]{0,40}(?:`{3,40}|~{3,40})([^`\r\n]{0,200})$|^(#{1,6})[ \t]/gm;
const MARKER = /^[ \t>]{0,200}(?:(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,9}\[[ xX]\])?|#{1,6})(?=[ \t]|$)/;
const STANDS_ALONE = /^[ \t>]{0,200}(?:#{1,6}[ \t]|\||```|~~~)/;
const SENTENCE_END = /(?<!^[\s>]{0,40}\d{1,9})[.!?]["'”’)\]*_`]{0,4}\s|[。！？][」』”）]?/g;

const keyOf = (text: string) => text.replace(MARKER, "").replace(/[\s*_~`>]+/g, "") || text;

/** How much of a block's start is its bullet, number, checkbox or heading sign. */
export const markerLength = (text: string) => MARKER.exec(text)?.[0].length ?? 0;

export const wholeOf = (text: string): Unit => ({ from: 0, to: text.length, text, key: "", title: "" });

export const isUnchanged = (unit: Unit) => unit.text === unit.partner?.text;

/** Closed fences, and headings outside them. A fence that names a language always opens, so a stray one spoils little. */
function outlineOf(text: string) {
  const fences: Range[] = [];
  const headings: Cut[] = [];
  let open: { at: number; headings: number } | undefined;
  for (const { index, 1: language, 2: signs } of text.matchAll(FENCE_OR_HEADING)) {
    if (signs) headings.push({ at: index, depth: signs.length });
    else if (!open || language?.trim()) open = { at: index, headings: headings.length };
    else {
      fences.push([open.at, index]);
      headings.length = open.headings;
      open = undefined;
    }
  }
  return { fences, headings };
}

/** Where a unit starts. It is nested under the last one of less depth. */
interface Cut {
  at: number;
  depth?: number;
}

function* blockCuts(text: string): Generator<Cut> {
  const fences = outlineOf(text).fences.reverse();
  let isOpen = false;
  for (let at = 0; at < text.length; ) {
    const end = text.indexOf("\n", at) + 1 || text.length;
    const line = text.slice(at, end);
    while ((fences.at(-1)?.[1] ?? at) < at) fences.pop();
    const depth = line.search(/[^\s>]/);
    const standsAlone = at >= (fences.at(-1)?.[0] ?? end) || STANDS_ALONE.test(line);
    if (depth >= 0 && (!isOpen || standsAlone || MARKER.test(line))) yield { at, depth };
    isOpen = depth >= 0 && !standsAlone;
    at = end;
  }
}

function* sentenceCuts(text: string): Generator<Cut> {
  if (STANDS_ALONE.test(text)) return;
  for (const { index, 0: end } of text.matchAll(SENTENCE_END)) yield { at: index + end.length };
}

const cutters = { section: (text: string) => outlineOf(text).headings, block: blockCuts, sentence: sentenceCuts };

function partOf(parent: Unit, level: Level, start: number, end: number): Unit | undefined {
  const rest = parent.text.slice(start, end).trimStart();
  const text = rest.trimEnd();
  if (!text) return undefined;
  const from = parent.from + end - rest.length;
  const key =
    level === "section" ? text : text.length === parent.text.length && level === "sentence" ? parent.key : keyOf(text);
  const title = level === "section" ? keyOf(/^#.*/.exec(text)?.[0] ?? "") : key;
  return { from, to: from + text.length, text, key, title, parent };
}

/** The parts of `parent`, which is one level above `level`. */
export function childrenOf(parent: Unit, level: Level): Unit[] {
  if (parent.children) return parent.children;
  const children: Unit[] = [];
  const owners: { unit: Unit; depth: number }[] = [];
  let last: Cut = { at: 0 };
  const add = (end: number) => {
    const unit = partOf(parent, level, last.at, end);
    if (!unit) return;
    children.push(unit);
    const { depth } = last;
    if (depth === undefined) return;
    while ((owners.at(-1)?.depth ?? -1) >= depth) owners.pop();
    unit.owner = owners.at(-1)?.unit;
    owners.push({ unit, depth });
  };
  for (const cut of cutters[level](parent.text)) {
    if (children.length === MOST_PARTS) break;
    add(cut.at);
    last = cut;
  }
  add(parent.text.length);
  parent.children = children;
  return children;
}

export function pair(old: Unit, now: Unit) {
  old.partner = now;
  now.partner = old;
}

export const isFree = (unit: Unit | undefined): unit is Unit & { partner: undefined } => !!unit && !unit.partner;
