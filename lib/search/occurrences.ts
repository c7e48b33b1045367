import type { Sequence } from "./codes";

/** A word or character of a query. */
export interface Token {
  word: string;
  codes: number[];
  joint: number;
  /** It makes a pair with the character before it. */
  isPaired: boolean;
  isCharacter: boolean;
  weight: number;
}

/** Where a phrase stands. It is `exact` if its words are also joined as they were typed. */
export interface Phrase {
  at: number;
  isExact: boolean;
}

const enoughPhrases = 8;

/** Where the words of a query stand in one sequence. */
export class Occurrences {
  constructor(
    private readonly sequence: Sequence,
    private readonly places: Map<number, number[]>,
  ) {}

  /** In order. */
  of({ codes }: Token): number[] {
    let all: number[] = [];
    for (const code of codes) {
      const places = this.places.get(code);
      if (places) all = all.length === 0 ? places : all.concat(places).sort((a, b) => a - b);
    }
    return all;
  }

  /** The first few, in order. */
  phrases(tokens: Token[]): Phrase[] {
    const places = tokens.map((token) => this.of(token));
    const fewest = Math.min(...places.map(({ length }) => length));
    const rarest = places.findIndex(({ length }) => length === fewest);
    const found: Phrase[] = [];
    let exact = 0;
    for (const place of places[rarest] ?? []) {
      const at = place - rarest;
      if (!tokens.every(({ codes }, index) => codes.includes((this.sequence[at + index] ?? 0) >> 2))) continue;
      const isExact = tokens.every(({ joint }, index) => !index || !joint || joint === this.jointAt(at + index));
      if (isExact || found.length < enoughPhrases) found.push({ at, isExact });
      if (isExact && ++exact === enoughPhrases) break;
    }
    return found;
  }

  jointAt = (place: number) => (this.sequence[place] ?? 0) & 3;
}

const filterSize = 2 ** 12;

/** Set up once for a query, to read many sequences in one pass each. */
export function finderOf(tokens: Token[]) {
  const wanted = new Set(tokens.flatMap(({ codes }) => codes));
  const filter = new Uint8Array(filterSize);
  for (const code of wanted) filter[code % filterSize] = 1;
  return (sequence: Sequence) => {
    const places = new Map<number, number[]>();
    for (let at = 0; at < sequence.length; at++) {
      const code = (sequence[at] as number) >> 2;
      if (!filter[code % filterSize]) continue;
      const known = places.get(code);
      if (known) known.push(at);
      else if (wanted.has(code)) places.set(code, [at]);
    }
    return new Occurrences(sequence, places);
  };
}
