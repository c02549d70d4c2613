export type Random = ReturnType<typeof createRandom>;

/** A seeded linear congruential generator: plenty for made-up text, and the same on every machine. */
export function createRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
  const at = <T>(items: readonly T[], fraction: number): T => items[Math.floor(fraction * items.length)] as T;
  return {
    chance: (probability: number) => next() < probability,
    /** Both ends included. */
    int: (min: number, max: number) => min + Math.floor(next() * (max - min + 1)),
    pick: <T>(items: readonly T[]) => at(items, next()),
    /** Favours the start of the list, as common words are favoured in text. */
    common: <T>(items: readonly T[]) => at(items, next() ** 2.5),
    /** Favours the end of the list, as recent files are favoured in work. */
    recent: <T>(items: readonly T[]) => items.at(-1 - Math.floor(next() ** 4 * items.length)) as T,
  };
}
