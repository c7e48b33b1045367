import type { Env, Token } from "markdown-it";
import { type Excerpt, lastAtMost } from "../offsets";
import { commentLine } from "../syntax/blocks";
import { blockTokens } from "../syntax/dialect";
import { TooMuchWork } from "../syntax/work";
import { alertMark } from "../tree/alerts";
import { isProgram, languageOf, taskMark } from "../tree/blocks";
import { type Locate, Places } from "../tree/places";
import { RawHtml } from "../tree/raw-html";
import { visibleExcerpt } from "../visible-text";
import { type Glyph, GlyphWriter, objectMark } from "./glyphs";
import { inlineGlyphs, type NoteUse } from "./inline-glyphs";

/** A block that holds text and no other block. */
interface Leaf {
  start: number;
  mayUseNotes: boolean;
  read(): { glyphs: Glyph[]; notes?: NoteUse[] };
}

/**
 * Where the rendered text comes from, character by character. It reads a block's words only when asked, and the
 * renderer does none of this work.
 */
export class SourceMap {
  private readonly leaves: Leaf[] = [];
  private readonly starts: number[];
  private readonly notes = new Map<string, Leaf[]>();

  constructor(source: string) {
    try {
      this.findLeaves(visibleExcerpt(source));
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
    }
    this.starts = this.leaves.map(({ start }) => start);
  }

  /** What is shown of a part of the source, but for footnotes. */
  between(from: number, to: number): Glyph[] {
    const leaves = this.leaves.slice(Math.max(0, lastAtMost(this.starts, from)), lastAtMost(this.starts, to - 1) + 1);
    return leaves.flatMap((leaf) => read(leaf).glyphs).filter((glyph) => glyph.from >= from && glyph.from < to);
  }

  /** The footnotes, in the order of their first use. */
  footnotes(): Glyph[] {
    const used = new Set(this.leaves.flatMap((leaf) => (leaf.mayUseNotes && read(leaf).notes) || []));
    const glyphs: Glyph[][] = [];
    for (const use of used) {
      if (typeof use !== "string") glyphs.push(use);
      for (const leaf of (typeof use === "string" && this.notes.get(use)) || []) {
        const note = read(leaf);
        glyphs.push(note.glyphs);
        for (const nested of note.notes ?? []) used.add(nested);
      }
    }
    return glyphs.flat();
  }

  private findLeaves(excerpt: Excerpt) {
    const { tokens, env } = blockTokens(excerpt.text);
    const places = new Places(excerpt);
    const html = new RawHtml(excerpt.text);
    const open = [this.leaves];
    tokens.forEach((token, nth) => {
      const { type, map, content } = token;
      const add = (start: number, read: Leaf["read"]) =>
        open.at(-1)?.push({ start, read, mayUseNotes: /\[\^|\^\[/.test(content) });
      if (type === "footnote_reference_open") {
        const [label, leaves] = [`${token.meta?.label}`.toLowerCase(), []];
        if (!this.notes.has(label)) this.notes.set(label, leaves);
        open.push(leaves);
      } else if (type === "footnote_reference_close") open.pop();
      else if (type === "tr_open" && map) places.startRow(map[0]);
      else if (type === "inline") {
        const locate = map ? places.inBlock(token) : places.inCell(token);
        const container = tokens[nth - 1]?.tag === "p" ? tokens[nth - 2]?.type : undefined;
        add(map ? places.ofLine(map[0]) : locate(0), () => readInline(content, container, locate, env, html));
      } else if (map && /^(?:fence|(?:code|math|html)_block)$/.test(type)) {
        add(places.ofLine(map[0]), () => ({ glyphs: blockGlyphs(token, map, places) }));
      }
    });
  }
}

function read(leaf: Leaf) {
  try {
    const { glyphs, notes } = leaf.read();
    return { glyphs: glyphs.filter(({ unit }) => unit !== commentLine), notes };
  } catch (error) {
    if (error instanceof TooMuchWork) return { glyphs: [] };
    throw error;
  }
}

function readInline(content: string, container: string | undefined, locate: Locate, env: Env, html: RawHtml) {
  const pattern = { list_item_open: taskMark, blockquote_open: alertMark }[container ?? ""];
  const mark = pattern?.exec(content);
  const skipped = mark?.index === 0 ? mark[0].length : 0;
  // Each reading has the whole allowance, however often a block is asked for.
  const fresh = { ...env, work: { ...(env.work as object) } };
  const inline = inlineGlyphs(content.slice(skipped), (offset) => locate(skipped + offset), fresh, html);
  const name = pattern === alertMark && skipped > 0 && /^(?:\n|$)/.test(content.slice(skipped)) && mark?.[1];
  if (!name) return inline;
  // An alert without a title shows its name.
  const title = new GlyphWriter(content, locate);
  for (const [at, letter] of [...name].entries()) {
    title.whole(at === 0 ? letter.toUpperCase() : letter.toLowerCase(), 2 + at, 3 + at);
  }
  return { ...inline, glyphs: [...title.glyphs, ...inline.glyphs] };
}

function blockGlyphs(token: Token, [first, end]: [number, number], places: Places): Glyph[] {
  const { type, content, info } = token;
  if (type === "math_block" || /^(?:math|mermaid)$/.test(languageOf(info) ?? "")) {
    return [{ unit: objectMark, from: places.ofLine(first), to: places.ofLine(end) }];
  }
  const writer = new GlyphWriter(content, places.inBlock({ content, map: [first + (type === "fence" ? 1 : 0), end] }));
  if (type === "html_block" && !isProgram(content)) writer.html(0, content.length);
  else writer.verbatim(0, content.length);
  return writer.glyphs;
}
