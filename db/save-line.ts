import type { Save } from "./saves";

interface Waiter {
  save: Save;
  resolve(isSaved: boolean): void;
  reject(error: unknown): void;
}

const largestGroup = 128;

/** A group stops taking saves at this much text, so that it does not keep the lock from others. */
const mostCharacters = 1_000_000;

/** The saves that wait to be committed together. */
export class SaveLine {
  private readonly waiting: Waiter[] = [];

  constructor(private readonly commit: (saves: Save[]) => Promise<boolean[]>) {}

  get length() {
    return this.waiting.length;
  }

  add(save: Save) {
    return new Promise<boolean>((resolve, reject) => this.waiting.push({ save, resolve, reject }));
  }

  /** Settles the group at the front. If that fails it may have been committed, so it is never sent again. */
  async commitGroup() {
    const group = this.takeGroup();
    if (group.length === 0) return;
    // Of rivals for one item at most one can win, so only the first is sent.
    const firsts = [...new Map(group.toReversed().map(({ save }) => [save.read.key, save])).values()].reverse();
    try {
      const results = await this.commit(firsts);
      const saved = new Set(firsts.filter((_, place) => results[place]));
      for (const { save, resolve } of group) resolve(saved.has(save));
    } catch (error) {
      for (const { reject } of group) reject(error);
      throw error;
    }
  }

  rejectAll(error: unknown) {
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  private takeGroup() {
    let [count, characters] = [0, 0];
    for (const { save } of this.waiting) {
      if (count === largestGroup || characters >= mostCharacters) break;
      characters += save.revision.body.length;
      count++;
    }
    return this.waiting.splice(0, count);
  }
}
