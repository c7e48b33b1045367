import { findFrontMatter } from "../../markdown/front-matter";
import { parseBlocks } from "../../markdown/parser";
import { bounds } from "../budget";
import { splitLines } from "../diff/lines";
import { numbering } from "../diff/sequence";
import { mapSides } from "../sides";
import { createNode, type Node, previous } from "../tree";
import type { Sides, Version } from "../types";
import { isClosed, Reader, type Shared, sourceOf } from "./reader";

/** Puts each block under the heading before it, and each heading under the last higher one. */
function nestSections(document: Node): void {
  const open = [document];
  for (const node of document.children.splice(0)) {
    while (node.level && (open.at(-1)?.level ?? 0) >= node.level) open.pop();
    open.at(-1)?.children.push(node);
    if (node.level) open.push(node);
  }
}

function link(node: Node, order: number, shared: Shared): number {
  node.order = order++;
  let content = `${node.kind} ${node.key}\r`;
  node.children.forEach((child, index) => {
    child.parent = node;
    child.index = index;
    order = link(child, order, shared);
    content += `${child.content} `;
  });
  node.content = shared.contentOf(content);
  for (const child of node.children) if (child.kind === "list") child.name = `${previous(child)?.content ?? "first"}`;
  return order;
}

function scan(text: string) {
  const lines = splitLines(text);
  if (!lines) return undefined;
  const front = findFrontMatter(text);
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length - 1;
  const start = front ? lineAt(front.rest) : 0;
  const read = (body: string) => parseBlocks("\n".repeat(start) + body, bounds.steps);
  let blocks = read(text.slice(front?.rest));
  // A fence that is never closed is a slip. Were the rest read as code, mending it would seem to replace everything.
  const last = blocks?.at(-1);
  if (last?.type === "fence" && !isClosed(last))
    blocks = read(
      lines
        .map((line, at) => (at === last.from ? "***\n" : line))
        .slice(start)
        .join(""),
    );
  return blocks && { lines, blocks, start, front: front && { format: front.format, from: lineAt(front.start) } };
}

function build(scanned: ReturnType<typeof scan>, version: Version, shared: Shared): Node | undefined {
  if (!scanned) return undefined;
  const { lines, blocks, start, front } = scanned;
  const reader = new Reader(lines, version, shared);
  const children = front ? [reader.frontMatter(front.format, front.from, start - 1)] : [];
  const document = reader.fill(createNode("document", version, { children }), blocks, start, lines.length);
  nestSections(document);
  link(document, 0, shared);
  return reader.nodesLeft < 0 ? undefined : document;
}

/**
 * Reads three texts whose every line ends in a line feed, and gives a way to read their merge alike. A tree is missing
 * if its text is past the bounds.
 */
export function parse(texts: Sides) {
  const scans = mapSides(texts, scan);
  // Each version counts in digits of its own.
  const counts = new Map<string, number>();
  mapSides(scans, (scanned, version) => {
    for (const block of scanned?.blocks ?? []) {
      const source = sourceOf(block, scanned?.lines ?? []);
      counts.set(source, (counts.get(source) ?? 0) + { base: 1, mine: 1e6, theirs: 1e12 }[version]);
    }
  });
  const shared = { contentOf: numbering(), isUntouched: (source: string) => counts.get(source) === 1 + 1e6 + 1e12 };
  return {
    trees: mapSides(scans, (scanned, version) => build(scanned, version, shared)),
    parseMerged: (text: string) => build(scan(text), "base", shared),
  };
}
