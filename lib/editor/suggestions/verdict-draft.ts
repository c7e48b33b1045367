import type { Choices } from "../conflicts/choices";
import type { LeftOut } from "./changes";

/** What a reviewer has chosen and written about a suggestion. */
export interface Verdict {
  leftOut: LeftOut;
  /** For the overlaps. */
  choices: Choices;
  message: string;
}

const blank: Verdict = { leftOut: new Set(), choices: {}, message: "" };

/** Those that the browser would not store. They last as long as the page. */
const unstored = new Map<string, Verdict>();

/** Keeps a verdict until it is sent, so that neither Escape nor a reload loses its wording. */
export class VerdictDraft {
  private readonly key: string;

  constructor(account: string, path: string, suggestion: number) {
    this.key = `keepboth:verdict:${account}:${path}:${suggestion}`;
  }

  read(): Verdict {
    try {
      const stored = JSON.parse(localStorage.getItem(this.key) ?? "{}");
      return unstored.get(this.key) ?? { ...blank, ...stored, leftOut: new Set(stored.leftOut) };
    } catch {
      return unstored.get(this.key) ?? blank;
    }
  }

  /** Without a verdict, it forgets the one that is kept. */
  write(verdict?: Verdict) {
    try {
      if (verdict) localStorage.setItem(this.key, JSON.stringify({ ...verdict, leftOut: [...verdict.leftOut] }));
      else localStorage.removeItem(this.key);
      unstored.delete(this.key);
    } catch {
      unstored.set(this.key, verdict ?? blank);
    }
  }
}
