import type { ElementContent } from "hast";
import { TooMuchWork } from "./syntax/work";
import { findLinks } from "./tree/addresses";
import { buildTree } from "./tree/blocks";
import { setDirections } from "./tree/direction";
import { limitDrawings } from "./tree/drawings";
import { addFrames } from "./tree/frames";
import { assignIds, type Heading } from "./tree/ids";
import { element, type Link, text } from "./tree/nodes";
import { visibleExcerpt, visibleText } from "./visible-text";

/** All that a text says by itself, wherever it is shown. It is plain data, and nobody changes it. */
export interface Document {
  /** Safe to show. Links into the workspace have no address yet. */
  nodes: ElementContent[];
  headings: Heading[];
  links: Link[];
}

function asTyped(source: string): ElementContent[] {
  const pieces = visibleText(source).match(/[\s\S]{1,8000}.{0,2000}\n?/g) ?? [];
  const notice = element("p", { className: ["notice"] }, [
    text("This text is too complex to format, so it is shown as typed."),
  ]);
  const start = (nth: number) => Math.floor((source.length * nth) / pieces.length);
  return [
    notice,
    ...pieces.map((piece, nth) => element("p", { className: ["as-typed"] }, [text(piece)], { start: start(nth) })),
  ];
}

function read(source: string): Document {
  let nodes: ElementContent[];
  try {
    nodes = buildTree(visibleExcerpt(source));
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    nodes = asTyped(source);
  }
  setDirections(nodes);
  addFrames(nodes);
  limitDrawings(nodes);
  return { nodes, headings: assignIds(nodes), links: findLinks(nodes, source) };
}

const longestKept = 300_000;
let latest: { source: string; document: Document } | undefined;

/** A screen asks for the text, the headings and the links of one body, so the latest reading is kept. */
export function readDocument(source: string): Document {
  if (source.length > longestKept) return read(source);
  if (latest?.source !== source) latest = { source, document: read(source) };
  return latest.document;
}
