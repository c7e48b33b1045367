import { bounds } from "./budget";
import { isShared, type Region, type Span } from "./groups";
import type { Lines } from "./lines";
import { definedName, frontMatterLength, isFlowing, MARGIN } from "./markdown";
import { revivals } from "./revivals";
import { mapSides, otherSide, SIDES, type Side } from "./sides";
import type { Sides } from "./types";

/** A shorter line or sentence may well be written twice. */
const DISTINCTIVE_LENGTH = 16;

/**
 * Finds edits that clash from afar: a passage that both sides added in different places would appear twice, and one
 * that one side moved and the other removed would come back. `passages` lists those distinctive enough to tell.
 */
export function distantClashes<T>(regions: Region[], passages: (version: keyof Sides, span: Span) => T[]): Region[] {
  const changed = regions
    .filter((region) => region.edits.length)
    .map((region) => ({ region, holds: mapSides(region.spans, (span, version) => new Set(passages(version, span))) }));
  const added = { mine: new Set<T>(), theirs: new Set<T>() };
  const removedByBoth = new Set<T>();
  for (const { holds } of changed) {
    for (const side of SIDES) for (const passage of holds[side]) if (!holds.base.has(passage)) added[side].add(passage);
    for (const passage of holds.base)
      if (!holds.mine.has(passage) && !holds.theirs.has(passage)) removedByBoth.add(passage);
  }
  const clashes = (holds: Sides<Set<T>>, side: Side) =>
    [...holds[side]].some(
      (passage) =>
        !holds.base.has(passage) &&
        !holds[otherSide(side)].has(passage) &&
        (added[otherSide(side)].has(passage) || removedByBoth.has(passage)),
    );
  return changed.filter(({ holds }) => SIDES.some((side) => clashes(holds, side))).map(({ region }) => region);
}

/** The lines that are unlikely to be the same by chance. */
function distinctiveLines(lines: Sides<Lines>, version: keyof Sides, { from, to }: Span): number[] {
  const own = lines[version];
  return own.ids.slice(from, to).filter((id, index) => {
    if (lines.base.count(id) > 1 || lines.mine.count(id) > 1 || lines.theirs.count(id) > 1) return false;
    const text = own.texts[from + index] ?? "";
    if (lines.base.count(id)) return /[\p{L}\p{N}]/u.test(text);
    if (!lines.mine.count(id) || !lines.theirs.count(id)) return false;
    const kind = own.kinds[from + index];
    return kind === "item" || (text.length > DISTINCTIVE_LENGTH && (isFlowing(kind) || kind === "row"));
  });
}

/** The sentences, however they are wrapped. They tell where a paragraph went even if it was edited on the way. */
function distinctiveSentences({ texts, kinds }: Lines, { from, to }: Span): string[] {
  let prose = "";
  for (let i = from; i < to; i++)
    if (isFlowing(kinds[i])) prose += (kinds[i] === "wrapped" ? " " : "\n") + texts[i]?.replace(MARGIN, "").trim();
  return prose
    .split(/\n|(?<=[.!?]) |(?<=[。！？])/)
    .filter((sentence) => sentence.length > DISTINCTIVE_LENGTH && /[.!?。！？]$/.test(sentence));
}

/** The links, footnotes and front matter fields that are defined here. Only one definition of each can hold. */
function definedNames({ texts, kinds }: Lines, { from, to }: Span, bodyStart: number): string[] {
  const names: string[] = [];
  for (let i = from; i < to; i++) {
    const name = (i < bodyStart || kinds[i] !== "code") && definedName(texts[i] ?? "", i < bodyStart);
    if (name) names.push(name);
  }
  return names;
}

/** Where each side removed a different copy of a repeated line, so that together they would leave none. */
function lastCopies(regions: Region[], lines: Sides<Lines>): Region[] {
  const { base, mine, theirs } = lines;
  const removedAlone = (region: Region, side: Side) =>
    region.edits.every((edit) => edit.side === side)
      ? region.edits
          .filter(({ start, end }) => start === end)
          .flatMap(({ from, to }) => base.ids.slice(from, to).filter((id, i) => atRisk(id, from + i)))
      : [];
  const atRisk = (id: number, line: number) =>
    mine.count(id) > 0 &&
    theirs.count(id) > 0 &&
    mine.count(id) + theirs.count(id) <= base.count(id) &&
    isFlowing(base.kinds[line]);
  return SIDES.flatMap((side) => {
    const others = new Set(regions.flatMap((region) => removedAlone(region, otherSide(side))));
    return others.size ? regions.filter((region) => removedAlone(region, side).some((id) => others.has(id))) : [];
  });
}

/** Where one side moved a numbered item onto lines that the other edited. Its new number makes that look like an edit. */
function renumberedMoves(regions: Region[], lines: Sides<Lines>): Region[] {
  const items = (version: keyof Sides, { spans }: Region) =>
    lines[version].texts
      .slice(spans[version].from, spans[version].to)
      .flatMap((text) => /^\s*\d+[.)] (.+)/.exec(text)?.[1] ?? []);
  const anywhere = new Set(regions.flatMap((region) => items("base", region)));
  return regions.filter(isShared).filter((region) => {
    const here = new Set(items("base", region));
    return SIDES.some((side) => items(side, region).some((item) => anywhere.has(item) && !here.has(item)));
  });
}

/** The regions that would merge by themselves, but not together with an edit elsewhere in the document. */
export function distantLineClashes(regions: Region[], lines: Sides<Lines>): Set<Region> {
  const changed = regions.filter((region) => region.edits.length);
  if (changed.length < 2) return new Set();
  const bodyStart = mapSides(lines, ({ texts }) => frontMatterLength(texts));
  let characters: number = bounds.sentenceSearch;
  const affordable = changed.filter(({ spans }) => {
    let size = 0;
    mapSides(spans, ({ from, to }, version) => {
      for (let i = from; i < to; i++) size += lines[version].texts[i]?.length ?? 0;
    });
    if (size > characters) return false;
    characters -= size;
    return true;
  });
  return new Set([
    ...distantClashes(changed, (version, span) => distinctiveLines(lines, version, span)),
    ...distantClashes(changed, (version, span) => definedNames(lines[version], span, bodyStart[version])),
    ...distantClashes(affordable, (version, span) => distinctiveSentences(lines[version], span)),
    ...revivals(affordable, lines),
    ...lastCopies(changed, lines),
    ...renumberedMoves(affordable, lines),
  ]);
}
