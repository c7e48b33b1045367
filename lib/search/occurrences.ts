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

/** A long page is judged by the first uses of each word. */
const mostPlaces = 1000;

/** Where the words of a query stand in one sequence. */
export class Occurrences {
  constructor(
    private readonly sequence: Sequence,
    private readonly places: Map<number, number[]>,
  ) {}

  /** The first ones, in order. */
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
    const listed = fewest < mostPlaces ? places[rarest] : undefined;
    for (let nth = 0; nth < (listed ?? this.sequence).length; nth++) {
      const at = listed ? (listed[nth] as number) - rarest : nth;
      if (!this.standsAt(tokens, at)) continue;
      const isExact = tokens.every(({ joint }, index) => !index || !joint || joint === this.jointAt(at + index));
      if (isExact || found.length < enoughPhrases) found.push({ at, isExact });
      if (isExact && ++exact === enoughPhrases) break;
    }
    return found;
  }

  private standsAt(tokens: Token[], at: number) {
    let index = 0;
    while (tokens[index]?.codes.includes((this.sequence[at + index] ?? 0) >> 2)) index++;
    return index === tokens.length;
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
      if (!known && wanted.has(code)) places.set(code, [at]);
      else if (known && known.length < mostPlaces) known.push(at);
    }
    return new Occurrences(sequence, places);
  };
}
