import { bounds } from "../budget";
import { longestRise } from "../diff/anchors";
import { rootOf } from "../merge/disputes";
import type { Answer } from "../merge/placement";
import { clean } from "../sides";
import type { Dispute } from "../tree";
import type { Chunk, Question } from "../types";
import { MARKER, type Piece } from "./render";

type Answers<T> = Record<Answer, T>;

/** The pieces between two that all the answers share. */
interface DisputedRange {
  from: Answers<number>;
  to: Answers<number>;
  disputes: Set<Dispute>;
}

const ANSWERS = ["mine", "theirs", "both", "base"] as const;
const eachAnswer = <T>(make: (answer: Answer) => T) =>
  Object.fromEntries(ANSWERS.map((answer) => [answer, make(answer)])) as Answers<T>;

export const textOf = (pieces: Piece[]) => pieces.map(({ text }) => text).join("");
export const cleanChunks = (pieces: Piece[]) => pieces.map(({ text, from }) => clean(text, from));

/** The positions of the pieces that every answer has, in the same order. */
function sharedPieces(answers: Answers<Piece[]>): Answers<number>[] {
  let shared = answers.mine.flatMap((piece, mine) =>
    piece.dispute || !piece.source ? [] : { mine, theirs: 0, both: 0, base: 0 },
  );
  for (const answer of ANSWERS.slice(1)) {
    const positions: Map<unknown, number>[] = [];
    answers[answer].forEach(({ source, part, dispute }, index) => {
      positions[part] ??= new Map();
      if (!dispute) positions[part]?.set(source, index);
    });
    shared = shared.filter((at) => {
      const { source, part, text } = answers.mine[at.mine] as Piece;
      at[answer] = positions[part]?.get(source) ?? -1;
      return answer === "base" ? at.base >= 0 : answers[answer][at[answer]]?.text === text;
    });
    shared = longestRise(shared, (at) => at[answer]);
  }
  return shared;
}

/** Where the answers differ. All the places of one question are one range, so that no mix of choices can go wrong. */
function disputedRanges(answers: Answers<Piece[]>): DisputedRange[] {
  const ranges: DisputedRange[] = [];
  const firstSeen = new Map<Dispute, number>();
  let from = eachAnswer(() => 0);
  let inItem = false;
  for (const to of [...sharedPieces(answers), eachAnswer((answer) => answers[answer].length)]) {
    // A list number that depends on an answer brings the rest of its line.
    const last = answers.mine[to.mine - 1];
    inItem =
      to.mine > from.mine && !!answers.mine[to.mine] && (inItem || last?.part === MARKER) && !last?.text.endsWith("\n");
    if (inItem) continue;
    const { mine, theirs, both } = eachAnswer((answer) => answers[answer].slice(from[answer], to[answer]));
    const disputes = new Set([...mine, ...theirs].flatMap(({ dispute }) => (dispute ? rootOf(dispute) : [])));
    if (textOf(mine) !== textOf(theirs) || (ranges.length && !disputes.size && textOf(both) !== textOf(mine))) {
      // Numbers and spacing that differ only because of a question belong to it.
      let start =
        disputes.size && ranges.at(-1)?.disputes.size !== 0 ? from.mine : (ranges.at(-1)?.from.mine ?? from.mine);
      for (const dispute of disputes) start = Math.min(start, firstSeen.get(dispute) ?? start);
      for (const dispute of disputes) if (!firstSeen.has(dispute)) firstSeen.set(dispute, from.mine);
      let range = { from, to, disputes };
      for (let last = ranges.at(-1); last && last.to.mine >= start; last = ranges.at(-1)) {
        for (const dispute of range.disputes) last.disputes.add(dispute);
        range = { ...last, to };
        ranges.pop();
      }
      ranges.push(range);
    }
    from = { mine: to.mine + 1, theirs: to.theirs + 1, both: to.both + 1, base: to.base + 1 };
  }
  return ranges;
}

function questionOf(disputes: Set<Dispute>): Question {
  const [{ reason, by } = { reason: "changed" } as Question, ...others] = disputes;
  if (others.some((other) => other.reason !== reason || other.by !== by)) return { reason: "several" };
  return by ? { reason, by } : { reason };
}

/** Turns the texts that the answers lead to into the clean text that they share, and a conflict wherever they differ. */
export function toChunks(answers: Answers<Piece[]>): Chunk[] {
  const ranges = disputedRanges(answers);
  const [first, last] = [ranges[0], ranges.at(-1)];
  const tooMany = first && last && ranges.length > bounds.conflicts;
  const chunks: Chunk[][] = [];
  let reached = 0;
  for (const { from, to, disputes } of tooMany ? [{ ...first, to: last.to }] : ranges) {
    const texts = eachAnswer((answer) => textOf(answers[answer].slice(from[answer], to[answer])));
    const question: Question = tooMany ? { reason: "several" } : questionOf(disputes);
    chunks.push(cleanChunks(answers.mine.slice(reached, from.mine)), [{ kind: "conflict", ...texts, ...question }]);
    reached = to.mine;
  }
  return [...chunks.flat(), ...cleanChunks(answers.mine.slice(reached))];
}
