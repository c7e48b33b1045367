import type { EditorView } from "@codemirror/view";
import type { Element } from "hast";
import { useEffect } from "react";
import type { ItemRef } from "@/lib/client";
import type { Resolve } from "@/lib/markdown/destinations";
import { readDocument } from "@/lib/markdown/document";
import { resolveLinks } from "@/lib/markdown/resolve-links";
import { eachElement, hasClass } from "@/lib/markdown/tree/nodes";
import { useLinks } from "../../_links/use-links";
import { setLinkReader, type Target } from "./link-reader";

function targetOf(markdown: string, resolve: Resolve): Target {
  const found: Element[] = [];
  eachElement(readDocument(markdown).nodes, (node) => /^(?:a|img)$/.test(node.tagName) && found.push(node));
  const node = found[0] && resolveLinks(found[0], resolve);
  if (node?.type !== "element") return { kind: "text" };
  const { href, src, width = "", title } = node.properties;
  if (src) return { kind: "picture", href: `${src}`, width: `${width}` };
  if (href) return { kind: "link", href: `${href}` };
  if (hasClass(node, "broken") || hasClass(node, "missing")) return { kind: "broken", reason: `${title}` };
  return { kind: hasClass(node, "pending") || hasClass(node, "notice") ? "pending" : "text" };
}

const mostKept = 2000;

/** Tells the editor where links lead. The renderer itself reads each one, so the two agree on what is safe to show. */
export function LinkTargets({ item, view }: { item: ItemRef; view: EditorView }) {
  const resolve = useLinks(item);
  useEffect(() => {
    const known = new Map<string, Target>();
    const read = (markdown: string) => {
      if (known.size > mostKept) known.clear();
      if (!known.has(markdown)) known.set(markdown, targetOf(markdown, resolve));
      return known.get(markdown) as Target;
    };
    view.dispatch({ effects: setLinkReader.of(read) });
  }, [view, resolve]);
  return null;
}
