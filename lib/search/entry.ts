import { codeOf, jointOf } from "./codes";
import { labelOf, labelsOf } from "./labels";
import { passagesOf } from "./passages";
import { plainText } from "./plain-text";
import { frequency } from "./score";
import { encodeSketch, type Section } from "./sketch";
import { inLabel, joinedRunOf, neighbourHash, prominent, runOf, runTerms, startTerms, wholeLabel } from "./terms";
import { isInSequence, scanWords } from "./words";

/** The `frequency` of three uses in a page of usual length. */
const prominentFrequency = 0.71;

interface Tally {
  /** In the passages that a reader sees. */
  count: number;
  isInHeading: boolean;
  /** False for what is only ever looked up whole. */
  hasStarts: boolean;
  hash: number;
  code: number;
}

class Gathering {
  readonly tallies = new Map<string, Tally>();
  readonly runs = new Set<number>();
  readonly sections: Section[] = [];
  readonly words: number[] = [];
  /** The `neighbourHash` of the last two words, while they still need a run. */
  private first: number | undefined;
  private second: number | undefined;

  add(text: string, where: Section["kind"]) {
    let previousEnd = 0;
    scanWords(text, (word, kind, start, end, spelledOut) => {
      const hasStarts = where !== "path" && kind !== "character" && kind !== "pair";
      const { hash, code } = this.count(word, where, hasStarts);
      if (spelledOut) this.count(spelledOut, where, hasStarts);
      // Characters that touch need no run, as their pair is a term.
      if (kind === "pair") this.first = undefined;
      if (!isInSequence(kind)) return;
      const joint = jointOf(text, previousEnd, start);
      this.words.push((spelledOut ? codeOf(word, spelledOut) : code) * 4 + joint);
      if (joint && this.second !== undefined) this.runs.add(joinedRunOf(this.second, hash, joint));
      if (this.first !== undefined) this.runs.add(runOf(this.first, this.second as number, hash));
      this.first = this.second;
      this.second = hash;
      previousEnd = end;
    });
  }

  /** No phrase runs across this. */
  part() {
    if (this.second === undefined) return;
    if (this.first !== undefined) this.runs.add(runOf(this.first, this.second, 0));
    this.first = this.second = undefined;
    this.words.push(0);
  }

  addSection(section: Omit<Section, "firstWord">, text: string) {
    this.sections.push({ ...section, firstWord: this.words.length });
    this.add(text, section.kind);
  }

  private count(word: string, where: Section["kind"], hasStarts: boolean) {
    let tally = this.tallies.get(word);
    if (!tally) {
      tally = { count: 0, isInHeading: false, hasStarts, hash: neighbourHash(word), code: codeOf(word) };
      this.tallies.set(word, tally);
    }
    if (where === "prose" || where === "code") tally.count++;
    tally.isInHeading ||= where === "heading";
    tally.hasStarts ||= hasStarts;
    return tally;
  }
}

/** All that the index keeps of an item: its terms, each once and with spaces between them, and its sketch. */
export function entryOf(item: { title: string; path: string; body: string }) {
  const labels = labelsOf(item);
  const found = new Gathering();
  for (const kind of ["title", "path"] as const) {
    found.addSection({ kind, start: 0, end: 0 }, item[kind]);
    found.part();
  }
  const hidden: string[] = [];
  let isFirst = true;
  for (const passage of passagesOf(item.body)) {
    const text = plainText(item.body, passage, (left) => hidden.push(left));
    if (!/\S/.test(text)) continue;
    // A page does not repeat its title.
    const isTitle = isFirst && passage.kind === "heading" && labelOf(text).wholes[0] === labels.title.wholes[0];
    if (passage.kind === "hidden" || isTitle) hidden.push(text);
    else found.addSection(passage, text);
    isFirst &&= passage.kind === "hidden";
  }
  const length = found.words.length;
  found.addSection({ kind: "hidden", start: 0, end: 0 }, "");
  for (const text of hidden) {
    found.part();
    found.add(text, "hidden");
  }
  found.part();

  const labelWords = new Set(labels.words);
  const terms: string[] = [];
  const withStarts = [...labelWords];
  for (const [word, { count, isInHeading, hasStarts }] of found.tallies) {
    terms.push(word);
    if (hasStarts) withStarts.push(word);
    if (labelWords.has(word)) terms.push(inLabel + word);
    if (isInHeading || labelWords.has(word) || (count > 1 && frequency(count, length) >= prominentFrequency)) {
      terms.push(prominent + word);
    }
  }
  for (const whole of new Set(labels.wholes)) terms.push(wholeLabel + whole);
  if (found.runs.size > 0) terms.push(runTerms([...found.runs]));
  const starts = [startTerms(withStarts), startTerms(labelWords, inLabel), startTerms(labels.wholes, wholeLabel)];
  return { terms: terms.concat(...starts).join(" "), sketch: encodeSketch(found.sections, found.words) };
}
