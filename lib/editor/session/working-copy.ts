import type { Text as Doc } from "@codemirror/state";
import type { Item } from "@/lib/client";
import { docOf } from "@/lib/live/text/doc";
import type { TextChange } from "@/lib/live/text/text";
import { toLineFeeds, withLineEndsOf } from "@/lib/markdown/line-ends";
import type { Sides, Text } from "@/lib/merge";
import type { EditorState } from "./state";

export const withLineFeeds = ({ title, body }: Text): Text => ({ title, body: toLineFeeds(body) });

export const isSameText = (a: Text, b: Text) => a.title === b.title && a.body === b.body;

/** `change` is given when live typing has changed the text. */
type Listener = (change?: TextChange) => void;

/**
 * Text and the version that it started from, which change together or not at all.
 * The body is a rope, so an edit neither copies nor compares the whole text.
 */
export class WorkingCopy {
  protected state: EditorState;
  private body: Doc;
  private baseBody?: Doc;
  private readonly listeners = new Set<Listener>();

  constructor(base: Item, text?: Text) {
    this.baseBody = docOf(base.body);
    this.body = text ? docOf(text.body) : this.baseBody;
    const title = (text ?? base).title;
    this.state = { base, title, dirty: false, choices: {}, feedVersion: 0, missing: false, storageFailed: false };
    this.update({});
  }

  get doc(): Doc {
    return this.body;
  }

  readonly getState = () => this.state;

  /** The listener hears of every change, of `doc` too. */
  readonly subscribe = (listener: Listener) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** As the server should store it. */
  storedText(): Text {
    return { title: this.state.title, body: withLineEndsOf(this.state.base.body, this.body.toString()) };
  }

  text(): Text {
    return { title: this.state.title, body: this.body.toString() };
  }

  sidesWith(theirs: Text): Sides<Text> {
    return { base: withLineFeeds(this.state.base), mine: this.text(), theirs: withLineFeeds(theirs) };
  }

  /** Returns a test of whether the text and its base are still as they are now. */
  watchUnchanged(): () => boolean {
    const { body, state } = this;
    return () => this.state.base === state.base && this.state.title === state.title && this.body.eq(body);
  }

  protected update(patch: Partial<EditorState>, body = this.body, change?: TextChange) {
    const next = { ...this.state, ...patch };
    // The base in a draft from the first release has no path, until the server has been heard.
    if (next.base.path === undefined) next.base = { ...next.base, path: "" };
    if (next.base !== this.state.base) this.baseBody = undefined;
    this.body = body;
    next.dirty = !next.joined && this.differsFromBase(next);
    if (next.newer && next.newer.version <= next.base.version) next.newer = undefined;
    const names = Object.keys(next) as (keyof EditorState)[];
    if (names.some((name) => next[name] !== this.state[name])) this.state = next;
    for (const listener of this.listeners) listener(change);
  }

  private differsFromBase({ base, title }: EditorState) {
    this.baseBody ??= docOf(base.body);
    return title !== base.title || !this.body.eq(this.baseBody);
  }
}
