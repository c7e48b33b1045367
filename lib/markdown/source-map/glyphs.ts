import { unescapeAll } from "../syntax/dialect";
import { allowedTags } from "../syntax/tags";
import type { Locate } from "../tree/places";

/** Stands for a picture, a formula or a diagram, whose look says nothing of its source. */
export const objectMark = "\uFFFC";

/** A UTF-16 unit that a reader sees, and the source that it comes from. White space is left out. */
export interface Glyph {
  unit: string;
  from: number;
  to: number;
}

const tagOrEntity = /<\/?([a-z][a-z\d]*)(?:[\s/][^'"<>]*(?:(?:"[^"]*"|'[^']*')[^'"<>]*){0,50})?>|&#?\w{1,32};/gi;

/** Collects the glyphs of one block's `content`. Its methods take offsets in that. */
export class GlyphWriter {
  readonly glyphs: Glyph[] = [];

  constructor(
    readonly content: string,
    private readonly locate: Locate,
  ) {}

  /** A part that is shown as it is written. */
  verbatim(from: number, to: number) {
    for (let at = from; at < to; at++) this.whole(this.content.charAt(at), at, at + 1);
  }

  /** A part that is shown as something else, as an entity is. */
  whole(shown: string, from: number, to: number) {
    for (const unit of shown.split("")) {
      if (unit.trim()) this.glyphs.push({ unit, from: this.locate(from), to: this.locate(to - 1) + 1 });
    }
  }

  html(from: number, to: number) {
    let reached = from;
    for (const { index, 0: found, 1: tag } of this.content.slice(from, to).matchAll(tagOrEntity)) {
      if (tag && !allowedTags.has(tag.toLowerCase())) continue;
      this.verbatim(reached, from + index);
      reached = from + index + found.length;
      const shown = tag ? (tag.toLowerCase() === "img" ? objectMark : "") : unescapeAll(found);
      this.whole(shown, from + index, reached);
    }
    this.verbatim(reached, to);
  }
}
