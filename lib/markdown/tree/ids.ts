import Slugger from "github-slugger";
import type { ElementContent } from "hast";
import { anchorId } from "../anchors";
import { voidTags } from "../syntax/tags";
import { eachElement, element, textOf } from "./nodes";

export interface Heading {
  id: string;
  level: number;
  text: string;
}

export const levelOf = (tagName: string) => (/^h[1-6]$/.test(tagName) ? Number(tagName[1]) : 0);

/** Gives headings GitHub's ids, and the author's own anchors theirs. No id is there twice. */
export function assignIds(nodes: ElementContent[]): Heading[] {
  const slugger = new Slugger();
  const headings: Heading[] = [];
  const taken = new Set<string>();
  eachElement(nodes, (node) => {
    const { id, name } = node.properties;
    const level = levelOf(node.tagName);
    // A heading has an id of its own, and a link may have both an id and a name.
    const extra = level ? id : id && name;
    if (extra && !voidTags.has(node.tagName)) node.children.unshift(element("span", { id: extra }));
    if (!level) {
      if (name) node.properties = { ...node.properties, id: id ?? name, name: undefined };
      if (`${id}`.includes(":") && !node.facts?.isRaw) taken.add(`${id}`);
      return;
    }
    const text = textOf(node);
    const heading = { id: anchorId(slugger.slug(text)), level, text: text.replace(/\s+/g, " ").trim() };
    while (!heading.id || taken.has(heading.id)) heading.id = anchorId(slugger.slug(text));
    node.properties.id = heading.id;
    taken.add(heading.id);
    headings.push(heading);
  });
  eachElement(nodes, ({ tagName, properties, facts }) => {
    if (properties.id === undefined || levelOf(tagName)) return;
    const id = anchorId(`${properties.id}`);
    const isFootnote = !facts?.isRaw && tagName !== "span";
    properties.id = isFootnote || (id && !taken.has(id)) ? id : undefined;
    taken.add(id);
  });
  return headings;
}
