export interface Card {
  /** Level with its passage. */
  wanted: number;
  height: number;
}

export const cardGap = 8;

/** The top of each card, given in order. The pivot has its way, and the others make room above and below it. */
export function stack(cards: Card[], pivot: number): number[] {
  const tops = cards.map(({ wanted }) => wanted);
  const at = (nth: number) => ({ top: tops[nth] as number, room: (cards[nth] as Card).height + cardGap });
  for (let nth = pivot + 1; nth < cards.length; nth++) {
    tops[nth] = Math.max(at(nth).top, at(nth - 1).top + at(nth - 1).room);
  }
  for (let nth = pivot - 1; nth >= 0; nth--) tops[nth] = Math.min(at(nth).top, at(nth + 1).top - at(nth).room);
  return tops;
}
