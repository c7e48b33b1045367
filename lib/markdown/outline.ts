import type { Element, ElementContent } from "hast";
import { anchorId } from "./anchors";
import { readDocument } from "./document";
import { lastAtMost } from "./offsets";
import { levelOf } from "./tree/ids";
import { eachElement, isBlank, isElement } from "./tree/nodes";

/** A heading of the reading view, and where it stands in the source with all that is under it. */
export interface OutlineEntry {
  id: string;
  level: number;
  title: string;
  from: number;
  to: number;
}

function startsIn(nodes: ElementContent[]): number[] {
  const starts: number[] = [];
  eachElement(nodes, ({ facts }) => facts?.start !== undefined && starts.push(facts.start));
  return starts.sort((a, b) => a - b);
}

/**
 * A section runs to the next heading of its level or above. One in a quotation, a list or a footnote ends with that
 * block, and ends no section around it. Raw HTML, as in `<div align="center"><h1>`, is no such block.
 */
export function outlineOf(source: string): OutlineEntry[] {
  const { nodes, headings } = readDocument(source);
  const titles = new Map(headings.map(({ id, text }) => [id, text]));
  const byBlock = new Map<Element | undefined, Omit<OutlineEntry, "to">[]>();

  /** `opening` is where the raw HTML starts that holds `siblings` and nothing before them. */
  function collect(siblings: ElementContent[], block?: Element, opening?: number) {
    const first = siblings.find((node) => !isBlank(node));
    for (const node of siblings.filter(isElement)) {
      const from = (node === first ? opening : undefined) ?? node.facts?.start;
      const [id, level] = [`${node.properties.id}`, levelOf(node.tagName)];
      if (level && from !== undefined) {
        if (!byBlock.has(block)) byBlock.set(block, []);
        byBlock.get(block)?.push({ id, level, title: titles.get(id) ?? "", from });
      }
      if (node.facts?.isRaw && !level) collect(node.children, block, from);
      else collect(node.children, node);
    }
  }
  collect(nodes);

  let starts: number[] | undefined;
  function endOf(block: Element) {
    starts ??= startsIn(nodes);
    return starts[lastAtMost(starts, startsIn([block]).at(-1) ?? 0) + 1] ?? source.length;
  }

  const outline: OutlineEntry[] = [];
  for (const [block, found] of byBlock) {
    const end = block ? endOf(block) : source.length;
    const open: OutlineEntry[] = [];
    // HTML's parser moves what strays in a table to before it.
    for (const heading of found.sort((a, b) => a.from - b.from)) {
      while ((open.at(-1)?.level ?? 0) >= heading.level) (open.pop() as OutlineEntry).to = heading.from;
      const entry = { ...heading, to: end };
      open.push(entry);
      outline.push(entry);
    }
  }
  return outline.sort((a, b) => a.from - b.from);
}

/** By its id, by any spelling with which a link would find it, or after the marks of a heading. */
export function findSection(outline: OutlineEntry[], name: string): OutlineEntry | undefined {
  const wanted = anchorId(name.replace(/^#+ ?/, "")).normalize();
  return outline.find(({ id }) => id === name) ?? outline.find(({ id }) => id.normalize() === wanted);
}
