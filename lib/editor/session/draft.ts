import type { Item } from "@/lib/client";
import type { SuggestionRequest } from "@/lib/contract/suggestions";
import type { Unconfirmed } from "@/lib/live/client/replica";
import type { Text } from "@/lib/merge";
import type { Choices } from "../conflicts/choices";
import type { PendingSave } from "./outbox";

/** The tries to send a suggestion that may have arrived. They share a key, so at most one has. */
export interface SendAttempts {
  key: string;
  requests: SuggestionRequest[];
}

/** The part of a draft that typing leaves alone, so it is stored apart and seldom. */
export interface DraftHead {
  base: Item;
  pending?: PendingSave;
  attempts?: SendAttempts;
}

/** Where text that was typed live starts from. That is seldom the text of any version. */
export interface LiveOrigin {
  base: Text;
  /** The last version before `base`. */
  version: number;
  /** Edits after `base` that the server may or may not have stored. */
  unconfirmed?: Omit<Unconfirmed, "base">;
  /** The text with those edits, once more may have been typed after them. */
  typed?: Text;
}

export interface DraftText {
  title: string;
  body: string;
  choices: Choices;
  /** Another save was asked for while `pending` was on its way. */
  saveAgain: boolean;
  typedAt: number;
  lostVersion?: number;
  lostItem?: boolean;
  live?: LiveOrigin;
  /** Goes with a suggestion. */
  message?: string;
}

export interface Draft {
  head: DraftHead;
  text: DraftText;
}

/** Where one tab keeps its draft of one item. Calls take effect in order, each wholly or not at all. */
export interface DraftSlot {
  write(draft: Draft, changed: { head: boolean }): Promise<void>;
  remove(): Promise<void>;
}

const shortestWait = 20;
/** Milliseconds between two keys of a fluent typist. */
const keyGap = 150;

/** Keeps a slot up to date with an editor, without a write for every key. */
export class DraftWriter {
  private timer?: ReturnType<typeof setTimeout>;
  private dueAt = 0;

  constructor(
    private readonly slot: DraftSlot,
    private readonly current: () => Draft | undefined,
    private readonly report: (failed: boolean) => void,
    private stored?: DraftHead,
  ) {}

  /**
   * A long text costs more to write, so it is written less often. When the write is nearly due, it is brought forward
   * into the gap after this key, where it holds up no other.
   */
  soon(length: number) {
    const now = performance.now();
    const left = this.dueAt - now;
    if (this.timer !== undefined && (left > keyGap || left <= shortestWait)) return;
    const wait = this.timer === undefined ? Math.min(500, shortestWait + length / 4000) : shortestWait;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.now(), wait);
    this.dueAt = now + wait;
  }

  async now(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const draft = this.current();
    const head = (["base", "pending", "attempts"] as const).some((part) => draft?.head[part] !== this.stored?.[part]);
    this.stored = draft?.head;
    try {
      await (draft ? this.slot.write(draft, { head }) : this.slot.remove());
      this.report(false);
      return true;
    } catch {
      this.stored = undefined;
      this.report(true);
      return false;
    }
  }
}
