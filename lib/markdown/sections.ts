import type { Element, ElementContent } from "hast";
import { readDocument } from "./document";
import { withoutTitle } from "./title";
import { levelOf } from "./tree/ids";
import { eachElement, hasClass, isElement, text, textOf } from "./tree/nodes";

/** A part of a long text, which can be drawn by itself. */
export interface Section {
  /** Where it starts in the source. */
  start: number;
  /** Where the first written of its blocks starts, which for footnotes may be far above `start`. */
  earliest: number;
  /** About how many characters of prose would be as much work to draw. */
  weight: number;
  ids: string[];
  /** Its nodes as JSON, which passes between threads without a copy, and is read only when it is shown. */
  json: Uint8Array<ArrayBuffer>;
  /** How far it has moved in the source since the places in `json` were taken. */
  shift: number;
}

const sectionWeight = 4000;
const heaviestBlock = 40_000;

const weightOf = (node: ElementContent): number =>
  isElement(node) ? node.children.reduce((sum, child) => sum + weightOf(child), 20) : textOf(node).length;

function grouped(nodes: ElementContent[], isFull: (weight: number, next: ElementContent) => boolean) {
  const groups: { nodes: ElementContent[]; weight: number }[] = [];
  for (const node of nodes) {
    if (groups.length === 0 || isFull(groups.at(-1)?.weight ?? 0, node)) groups.push({ nodes: [], weight: 0 });
    const group = groups.at(-1) as (typeof groups)[number];
    group.nodes.push(node);
    group.weight += weightOf(node);
  }
  return groups;
}

/** Cuts a very long list, table or paragraph into several. Code stays whole, to be copied whole. */
function pieces(node: ElementContent): ElementContent[] {
  if (weightOf(node) <= heaviestBlock) return [node];
  if (!isElement(node)) return (textOf(node).match(/[\s\S]{1,4000}\S{0,100}/gu) ?? []).map(text);
  if (hasClass(node, "code") || /^(?:details|tr|li)$/.test(node.tagName)) return [node];
  let number = Number(node.properties.start ?? 1);
  return grouped(node.children.flatMap(pieces), (weight) => weight > 2 * sectionWeight).map(({ nodes }, nth) => {
    const properties = { ...node.properties, ...(nth > 0 && { id: undefined }) };
    if (node.tagName === "ol") properties.start = number;
    number += nodes.filter(isElement).length;
    return { ...node, properties, children: nodes, facts: nth === 0 ? node.facts : undefined } satisfies Element;
  });
}

/** Cutting at headings keeps later sections the same while an earlier one grows. */
const isFull = (weight: number, next: ElementContent) =>
  weight > (isElement(next) && levelOf(next.tagName) ? sectionWeight / 4 : sectionWeight);

export function sectionsOf(source: string, title?: string): Section[] {
  const encoder = new TextEncoder();
  let reached = 0;
  return grouped(withoutTitle(readDocument(source).nodes, title).flatMap(pieces), isFull).map(({ nodes, weight }) => {
    const ids: string[] = [];
    let start: number | undefined;
    let earliest = Infinity;
    eachElement(nodes, ({ properties: { id }, facts }) => {
      if (id) ids.push(`${id}`);
      start ??= facts?.start;
      earliest = Math.min(earliest, facts?.start ?? Infinity);
    });
    // Footnotes are shown last, wherever they are written.
    reached = Math.max(reached, start ?? 0);
    return { start: reached, earliest, weight, ids, json: encoder.encode(JSON.stringify(nodes)), shift: 0 };
  });
}

export const moved = (sections: Section[], by: number) =>
  sections.map((section) => ({
    ...section,
    start: section.start + by,
    earliest: section.earliest + by,
    shift: section.shift + by,
  }));

export function nodesOf({ json, shift }: Section): ElementContent[] {
  const nodes = JSON.parse(new TextDecoder().decode(json));
  eachElement(nodes, ({ facts }) => {
    if (facts?.start !== undefined) facts.start += shift;
    if (facts?.task !== undefined) facts.task += shift;
    // It may be in a definition, which moves by itself. Nothing that draws needs it.
    if (facts?.link) facts.link.range = undefined;
  });
  return nodes;
}
