import type { Element, ElementContent } from "hast";
import { eachElement, element, isElement, text } from "./nodes";

const mostWaysBack = 50;

interface Note {
  children: ElementContent[];
  number?: number;
  uses: number;
}

/** Footnotes, numbered in the order of their first use. No heading's id has a colon, so theirs cannot clash. */
export class Notes {
  private readonly byLabel = new Map<string, Note>();
  private readonly references = new Map<Element, string | Note>();

  /** The first definition of a label counts. */
  define(label: string, children: ElementContent[]) {
    if (!this.byLabel.has(label)) this.byLabel.set(label, { children, uses: 0 });
  }

  reference(to: string | Element): Element {
    const reference = element("sup", { className: ["note-reference"] });
    this.references.set(reference, typeof to === "string" ? to : { children: [to], uses: 0 });
    return reference;
  }

  /** Fills in the references in `nodes`, and gives the notes that they use. */
  section(nodes: ElementContent[]): Element[] {
    if (this.references.size === 0) return [];
    const used: Note[] = [];
    const fill = (reference: Element) => {
      const to = this.references.get(reference);
      const note = typeof to === "string" ? this.byLabel.get(to) : to;
      if (!note) return;
      note.number ??= used.push(note);
      const { number } = note;
      const link = { href: `#fn:${number}`, id: `fnref:${number}:${++note.uses}`, ariaLabel: `Footnote ${number}` };
      reference.children = [element("a", link, [text(`${number}`)])];
    };
    eachElement(nodes, fill);
    for (const note of used) eachElement(note.children, fill);
    const list = element("ol", {}, used.map(listItem));
    return used.length > 0 ? [element("section", { className: ["footnotes"] }, [list])] : [];
  }
}

function listItem({ children, number, uses }: Note): Element {
  const item = element("li", { id: `fn:${number}` }, children);
  const last = children.at(-1);
  const host = isElement(last) && last.tagName === "p" ? last : item;
  for (let use = 1; use <= Math.min(uses, mostWaysBack); use++) {
    const link = {
      href: `#fnref:${number}:${use}`,
      className: ["note-back"],
      ariaLabel: `Back to reference ${number}`,
    };
    host.children.push(text(" "), element("a", link, [text("↩\uFE0E")]));
  }
  return item;
}
