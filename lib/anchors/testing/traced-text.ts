import type { Range } from "../../markdown/offsets";

/** The origin of a character that an edit wrote. */
export const NEW = -1;

/** A text that knows where each of its characters stood at first. */
export class TracedText {
  origins: number[];

  constructor(public text: string) {
    this.origins = Array.from({ length: text.length }, (_, at) => at);
  }

  replace([from, to]: Range, insert: string, origins: number[] = Array(insert.length).fill(NEW)) {
    this.text = this.text.slice(0, from) + insert + this.text.slice(to);
    this.origins = this.origins.slice(0, from).concat(origins, this.origins.slice(to));
  }

  insert = (at: number, text: string) => this.replace([at, at], text);

  move([from, to]: Range, at: number) {
    if (at >= from && at <= to) return;
    const [text, origins] = [this.text.slice(from, to), this.origins.slice(from, to)];
    this.replace([from, to], "");
    const place = at > to ? at - text.length : at;
    this.replace([place, place], text, origins);
  }

  /** The ranges of all matches. */
  find = (pattern: RegExp) =>
    [...this.text.matchAll(pattern)].map(({ index, 0: match }): Range => [index, index + match.length]);
}
