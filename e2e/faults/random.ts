/** A seeded source of choices. The seed fixes what each client and the nemesis try; the scheduler decides the rest. */
export function seeded(seed: number) {
  let state = seed;
  function next() {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    chance: (probability: number) => next() < probability,
    pick: <Choice>(choices: Choice[]) => choices[below(choices.length)],
    fork: () => seeded(below(2 ** 31)),
  };
}
export type Random = ReturnType<typeof seeded>;
