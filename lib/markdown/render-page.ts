import type { ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { type Destination, linkKey } from "./destinations";
import { drawCode } from "./draw/code";
import { drawFormula } from "./draw/formula";
import { linkPreview } from "./link-preview";
import { headLines, type Need } from "./page-needs";
import { escapeHtml, pageAround } from "./page-shell";
import { render } from "./render";
import { hasClass, isElement, textOf } from "./tree/nodes";

export interface Article {
  title: string;
  body: string;
  updated_at: string;
  /** By `linkKey`. A link into the workspace that is not here is shown as text. */
  destinations?: Record<string, Destination>;
}

const raw = (value: string) => ({ type: "raw", value }) as unknown as ElementContent;

/** Draws code and formulas, and adds to `needs` what is left to the reader's browser. */
function drawn(node: ElementContent, needs: Set<Need>): ElementContent {
  if (!isElement(node)) return raw(escapeHtml(textOf(node)));
  const { draw, language } = node.facts ?? {};
  if (hasClass(node, "copy")) needs.add("script");
  const children = node.children.map((child) => drawn(child, needs));
  if (!draw) return { ...node, children };
  if (draw === "diagram") {
    needs.add("diagrams");
    return { ...node, children, properties: { ...node.properties, dataDiagram: true } };
  }
  const value = draw === "code" ? drawCode(textOf(node), language) : drawFormula(textOf(node), draw !== "formula");
  if (value && draw !== "code") needs.add("formulas");
  return { ...node, children: value ? [raw(value)] : children };
}

export function renderPage({ title, body, updated_at, destinations = {} }: Article): string {
  const nodes = render(body, { title, resolve: (link) => destinations[linkKey(link)] ?? { kind: "text" } });
  const needs = new Set<Need>();
  // Only blocks have a direction, and a line end after anything else would show as a space.
  const lines = nodes.flatMap((node) => [drawn(node, needs), raw(isElement(node) && node.properties.dir ? "\n" : "")]);
  const content = toHtml(lines, { allowDangerousHtml: true });
  const date = new Date(updated_at).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });
  const header = `<header><h1 dir="auto">${escapeHtml(title)}</h1><time datetime="${updated_at}">${date}</time></header>`;
  const head = [...linkPreview(title, nodes), ...[...needs].map((need) => headLines[need])];
  return pageAround(title, `<article>${header}\n${content}</article>`, head);
}
