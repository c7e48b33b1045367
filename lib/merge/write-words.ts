import { isEmpty, isShared, type Region, sliceSides } from "./groups";
import { splitTail } from "./line-ends";
import { sameKeys } from "./sentence-rules";
import { clean, conflict, mapSides, mergeWhole, type Origin, SIDES, type Side } from "./sides";
import { endsLine, type Token, textOf } from "./tokens";
import type { Chunk, Sides } from "./types";

type Tokens = Sides<Token[]>;

/** A word that would begin a list, heading, quotation or table if a wrap put it first on its line. */
const BLOCK_START = /^(?:(?:[-*+=]+|#{1,6}|\d{1,9}[.)])$|[>|]|```|~~~)/;

const gapsAfter = ({ spans }: Region, tokens: Tokens) =>
  mapSides(spans, ({ to }, version) => tokens[version][to]?.gap ?? "");
const sameSpelling = (a: Token, b: Token) => a.text === b.text && a.gap === b.gap;

/** The side that re-wrapped more. Its wrapping is kept, because two wrappings laid over each other are ragged. */
function wrappingSide(regions: Region[], tokens: Tokens): Side | undefined {
  const moved = { mine: 0, theirs: 0 };
  for (const { from, to, edits, spans } of regions) {
    for (let i = 1; !edits.length && i < to - from; i++) {
      const wraps = tokens.base[from + i]?.gap.includes("\n");
      if (tokens.mine[spans.mine.from + i]?.gap.includes("\n") !== wraps) moved.mine++;
      if (tokens.theirs[spans.theirs.from + i]?.gap.includes("\n") !== wraps) moved.theirs++;
    }
  }
  if (!moved.mine || !moved.theirs) return undefined;
  return moved.mine > moved.theirs ? "mine" : "theirs";
}

function mergeGap(gaps: Sides, wrapper: Side | undefined): string {
  const { base, mine, theirs } = gaps;
  if (!mine !== !theirs) return !mine === !base ? theirs : mine;
  if (wrapper && (mine + theirs).includes("\n")) return gaps[wrapper];
  return theirs === base ? mine : theirs;
}

/** The number of tokens at the start and at the end of two insertions that are the same whole lines of prose. */
function sharedLines(mine: Token[], theirs: Token[]): [head: number, tail: number] {
  const shortest = Math.min(mine.length, theirs.length);
  const same = (index: number) => mine.at(index)?.key === theirs.at(index)?.key && mine.at(index)?.kind !== "code";
  let [head, tail] = [0, 0];
  for (let i = 0; i < shortest && same(i); i++) if (endsLine(mine[i])) head = i + 1;
  for (let i = 1; i <= shortest - head && same(-i); i++)
    if (endsLine(mine.at(-i - 1)) && endsLine(theirs.at(-i - 1))) tail = i;
  return [head, tail];
}

/** Lines that both sides inserted at one spot appear once; the question is about the rest. */
function writeInsertions({ mine, theirs }: Tokens): Chunk[] {
  const [head, tail] = sharedLines(mine, theirs);
  const rest = (run: Token[]) => textOf(run.slice(head, run.length - tail));
  return [
    clean(textOf(theirs.slice(0, head)), "both"),
    mergeWhole({ base: "", mine: rest(mine), theirs: rest(theirs) }),
    clean(textOf(theirs.slice(theirs.length - tail)), "both"),
  ];
}

/** Spacing that differs between the versions goes inside the conflict, so that every choice is spaced rightly. */
function writeConflict(runs: Tokens, before: Sides, after: Sides): Chunk[] {
  const texts = mapSides(runs, (run, version) => (run.length ? before[version] + textOf(run) : "") + after[version]);
  const all = Object.values(texts);
  const lead = all.every((text) => text.startsWith(before.theirs)) && before.mine === before.theirs ? before.mine : "";
  const rests = mapSides(texts, (text) => text.slice(lead.length));
  const trail = Object.values(rests).every((text) => splitTail(text, " ")[1] === " ") ? " " : "";
  const sides = mapSides(rests, (text) => text.slice(0, text.length - trail.length));
  return [clean(lead, "base"), conflict(sides), clean(trail, "base")];
}

/** Blank lines are not worth a question: where they are all that one side changed, the other side stands. */
function overBlankLines(runs: Tokens): Side | undefined {
  const blank = mapSides(runs, (run) => run.every((token) => token.kind === "break"));
  if (!blank.base || (!blank.mine && !blank.theirs)) return undefined;
  if (blank.mine && blank.theirs) return runs.mine.length > runs.theirs.length ? "mine" : "theirs";
  return blank.mine ? "theirs" : "mine";
}

function originOf(region: Region): Origin {
  return isShared(region) ? "both" : (region.edits[0]?.side ?? "base");
}

/** Turns judged regions into text, taking the words from whoever changed them and the spacing likewise. */
export function writeRegions(regions: Region[], tokens: Tokens): Chunk[] {
  const wrapper = wrappingSide(regions, tokens);
  const chunks: Chunk[] = [];
  /** The gaps after the last text written; nothing if a conflict has taken them in. */
  let pending: Sides | undefined;

  const writeGap = (gaps: Sides, next: Token, gap = mergeGap(gaps, wrapper)) => {
    const safe = gap.includes("\n") && gap !== next.gap && BLOCK_START.test(next.text) ? " " : gap;
    if (safe && next.kind === "word")
      chunks.push(clean(safe, safe === gaps.base ? "base" : safe === gaps.theirs ? "theirs" : "mine"));
  };
  const writeKept = (runs: Tokens) => {
    runs.base.forEach((token, i) => {
      const mine = runs.mine[i] ?? token;
      const theirs = runs.theirs[i] ?? token;
      const last = chunks.at(-1);
      if (
        i &&
        sameSpelling(token, mine) &&
        sameSpelling(token, theirs) &&
        last?.kind === "clean" &&
        last.from === "base"
      ) {
        last.text += token.gap + token.text;
        return;
      }
      const gaps = i ? { base: token.gap, mine: mine.gap, theirs: theirs.gap } : pending;
      if (gaps) writeGap(gaps, token);
      const merged = mergeWhole({ base: token.text, mine: mine.text, theirs: theirs.text });
      // Trailing spaces, padding and bullet styles are not worth a question. A number may be.
      const numbered = token.kind === "marker" && /\d/.test(token.text);
      chunks.push(merged.kind === "conflict" && !numbered ? clean(theirs.text, "theirs") : merged);
    });
  };

  for (const region of coalesceContested(regions, tokens)) {
    const runs = sliceSides(tokens, region.spans);
    const after = gapsAfter(region, tokens);
    const standing = region.contested ? overBlankLines(runs) : undefined;
    if (region.contested && !standing && !sameKeys(runs.mine, runs.theirs)) {
      const wholeLines = isEmpty(region) && SIDES.every((side) => endsLine(runs[side].at(-1)));
      if (wholeLines && endsLine(tokens.base[region.from - 1])) chunks.push(...writeInsertions(runs));
      else chunks.push(...writeConflict(runs, pending ?? { base: "", mine: "", theirs: "" }, after));
      pending = undefined;
      continue;
    }
    const origin = standing ?? originOf(region);
    if (origin === "base") writeKept(runs);
    else {
      const run = runs[origin === "both" ? "theirs" : origin];
      if (run[0] && pending) writeGap(pending, run[0], isEmpty(region) ? run[0].gap : undefined);
      chunks.push(clean(textOf(run), origin));
      if (!run.length) continue;
    }
    pending = after;
  }
  return chunks;
}

/** A conflict takes in the edits that touch it, whose spacing depends on the choice. */
function coalesceContested(regions: Region[], tokens: Tokens): Region[] {
  const result: Region[] = [];
  for (let region of regions) {
    for (let last = result.at(-1); last && sharesSpacing(last, region, tokens); last = result.at(-1)) {
      const { spans, from } = last;
      const joined = mapSides(region.spans, ({ to }, version) => ({ from: spans[version].from, to }));
      region = { ...region, from, spans: joined, contested: true };
      result.pop();
    }
    result.push(region);
  }
  return result;
}

function sharesSpacing(first: Region, second: Region, tokens: Tokens): boolean {
  const neighbour = first.contested ? second : second.contested ? first : undefined;
  if (!neighbour?.edits.length) return false;
  const spaced = Object.values(gapsAfter(first, tokens)).map(Boolean);
  return Object.values(neighbour.spans).some(isEmpty) || (spaced.includes(true) && spaced.includes(false));
}
