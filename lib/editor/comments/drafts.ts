import type { Addressee, CommentRequest } from "@/lib/contract/comments";
import type { Range } from "@/lib/markdown/offsets";
import { Observable } from "./observable";

/** A passage as the API names it. */
export interface Anchor {
  version: number;
  range: Range;
  /** The server refuses a range that holds other words. */
  quote: string;
}

/** Selected words. Until a version holds them, the text around them finds them again after a reload. */
export interface DraftPassage {
  before: string;
  words: string;
  after: string;
  /** The contexts, by their number, that a copy of the words had too. */
  shared: number[];
  anchor?: Anchor;
}

export interface CommentDraft {
  text: string;
  passage?: DraftPassage;
  /** Of an edit: the text that it started from. */
  original?: string;
  suggestion?: number;
  reviewers?: string[];
  /** Of a sent comment: those it names who cannot read the item, and are still to be told. */
  notNotified?: Addressee[];
  /** Sends that got no answer. They share a key, so at most one was made, with an id above `after`. */
  unanswered?: { key: string; after: number; requests: CommentRequest[] };
}

/** Where a draft is being written. A number is a thread's, a comment's or a suggestion's id. */
export type Slot =
  "page" | "review" | `passage:${string}` | `${"reply" | "edit" | "suggestion" | "review" | "sent"}:${number}`;

interface State {
  drafts: Map<Slot, CommentDraft>;
  storageFailed: boolean;
}

const prefixOf = (account: string) => `keepboth:comment:${account}:`;

const keysUnder = (prefix: string) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

export const isBlank = ({ text, reviewers, notNotified }: CommentDraft) =>
  text === "" && !reviewers?.length && !notNotified?.length;

/** Makes another account's drafts this one's. */
export function takeOverDrafts(from: string, to: string) {
  try {
    for (const key of keysUnder(prefixOf(from))) {
      localStorage.setItem(prefixOf(to) + key.slice(prefixOf(from).length), localStorage.getItem(key) as string);
      localStorage.removeItem(key);
    }
  } catch {
    // They stay where they are, for the next try.
  }
}

/** One account's half-written comments on one item. Each key press is stored at once, and all tabs show the same. */
export class CommentDrafts extends Observable<State> {
  private readonly prefix: string;

  constructor(account: string, path: string) {
    super({ drafts: new Map(), storageFailed: false });
    this.prefix = `${prefixOf(account)}${path}:`;
    this.withStorage(() => {
      for (const key of keysUnder(this.prefix)) this.read(key);
    });
    addEventListener("storage", ({ key }) => key?.startsWith(this.prefix) && this.withStorage(() => this.read(key)));
  }

  get(slot: Slot) {
    return this.state.drafts.get(slot);
  }

  /** Without a draft, it empties the slot. */
  set(slot: Slot, draft?: CommentDraft) {
    this.hold(slot, draft);
    this.withStorage(() => {
      if (draft && !isBlank(draft)) localStorage.setItem(this.prefix + slot, JSON.stringify(draft));
      else localStorage.removeItem(this.prefix + slot);
    });
  }

  change(slot: Slot, patch: Partial<CommentDraft>) {
    const draft = { text: "", ...this.get(slot), ...patch };
    // What is written into an emptied field is another comment.
    if (isBlank(draft)) draft.unanswered = undefined;
    const staysOpen = draft.passage || draft.original !== undefined;
    this.set(slot, isBlank(draft) && !staysOpen ? undefined : draft);
  }

  private read(key: string) {
    this.hold(key.slice(this.prefix.length) as Slot, JSON.parse(localStorage.getItem(key) ?? "null"));
  }

  private hold(slot: Slot, draft?: CommentDraft | null) {
    const drafts = new Map(this.state.drafts);
    if (draft) drafts.set(slot, draft);
    else drafts.delete(slot);
    this.update({ drafts });
  }

  private withStorage(work: () => void) {
    try {
      work();
      if (this.state.storageFailed) this.update({ storageFailed: false });
    } catch {
      this.update({ storageFailed: true });
    }
  }
}
