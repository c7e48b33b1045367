import { sharedEnds } from "./offsets";
import { moved, nodesOf, type Section, sectionsOf } from "./sections";

export interface Text {
  source: string;
  title?: string;
}

export type Sectioned = Text & { sections: Section[] };

/** `sections` take the place of those from `from` up to `to`, and the later ones move by `growth`. */
export interface Patch {
  from: number;
  to: number;
  sections: Section[];
  growth: number;
}

export const patched = (before: Section[], { from, to, sections, growth }: Patch) => [
  ...before.slice(0, from),
  ...sections,
  ...moved(before.slice(to), growth),
];

/** Link definitions, footnotes, comments and HTML, each of which can change how any other part of the text reads. */
const farReaching = /\]:|\[\^|\^\[|%%|-->|<[!/a-z]/i;

/** Where this is the first thing shown, a line any distance below may close it and so hide all between. */
const frontMatterFence = /^\uFEFF?(?:---|\+\+\+)/;

/** The most characters that are worth reading by themselves, since that is done twice. */
const longestPart = 100_000;

const contentOf = (sections: Section[]) => JSON.stringify(sections.map((each) => [each.start, nodesOf(each)]));
const idsOf = (sections: Section[]) => sections.flatMap(({ ids }) => ids).join(" ");

/** Labels are compared more loosely than by the parser, so none is missed. */
function mayUseDefinition(part: string, source: string) {
  const labelsIn = (text: string, pattern: RegExp) =>
    Array.from(text.matchAll(pattern), ([label]) => label.replace(/[\s>]/g, "").toLowerCase().toUpperCase());
  const defined = new Set(labelsIn(source, /[[\]][^[\]]*(?=\]:)/g));
  return labelsIn(part, /[[\]][^[\]]*(?=\])/g).some((label) => defined.has(label));
}

/** Reads only the edited sections and a neighbour on each side. Gives nothing if the edit may reach further. */
function localPatch({ source, title }: Text, before: Sectioned): Patch | undefined {
  const [editStart, tail] = sharedEnds(before.source, source);
  const editEnd = before.source.length - tail;
  const indexAt = (offset: number) => before.sections.findLastIndex(({ start }) => start <= offset);
  const [from, to] = [Math.max(0, indexAt(editStart - 1) - 1), indexAt(editEnd) + 2];
  const old = before.sections.slice(from, to);
  const growth = source.length - before.source.length;
  const [start, end] = [from && (old[0]?.start ?? 0), before.sections[to]?.start ?? before.source.length];
  const [was, is] = [before.source.slice(start, end), source.slice(start, end + growth)];
  if (Math.max(was.length, is.length) > longestPart || farReaching.test(was) || farReaching.test(is)) return undefined;
  if (mayUseDefinition(is, source)) return undefined;
  if (before.sections.slice(to).some(({ earliest }) => earliest < end)) return undefined;

  const read = (part: string) => moved(sectionsOf(part, from === 0 ? title : undefined), start);
  if (contentOf(read(was)) !== contentOf(old)) return undefined;
  const sections = read(is);
  const top = (from === 0 ? sections : before.sections)[0]?.start ?? 0;
  if (frontMatterFence.test(source.slice(top, top + 4))) return undefined;
  const startsAlike = from === 0 || contentOf(sections.slice(0, 1)) === contentOf(old.slice(0, 1));
  const endsAlike =
    end === before.source.length || contentOf(sections.slice(-1)) === contentOf(moved(old.slice(-1), growth));
  // A heading's id depends on all those before it.
  if (!startsAlike || !endsAlike || idsOf(sections) !== idsOf(old)) return undefined;
  return { from, to, sections, growth };
}

/** What turns the sections of `before` into those of `text`. Most edits cost the same in a text of any length. */
export function patchFor(text: Text, before?: Sectioned): Patch {
  const local = before && before.title === text.title && localPatch(text, before);
  return local || { from: 0, to: Infinity, sections: sectionsOf(text.source, text.title), growth: 0 };
}
