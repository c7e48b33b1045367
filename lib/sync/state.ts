import type { RecordStore } from "@/db/sqlite/record-store";
import { likenessOf, type Pair, type Ref } from "./types";

export interface Settings {
  format: number;
  workspace: string;
  /** The workspace's folder, which is "" for all of it. */
  folder: string;
  withPrivate: boolean;
  /** Local changes go as suggestions, and nothing in the workspace is written. */
  suggests?: boolean;
  /** Of the pages that are not UTF-8 or UTF-16. */
  encoding?: string;
  /** In the change feed. Whatever went missing before it has been dealt with. */
  cursor?: string;
}

/** A pair with its last synced text, which is kept here because a restored backup may lack it. */
export interface Synced {
  pair: Pair;
  text?: string;
}

export interface Records {
  settings: Settings;
  pair: Pair;
  text: string;
  /** By path: a file's hash, for as long as its stamp is the same. */
  hash: { stamp: string; hash: string };
  /** By path: a request to create something, whose answer has not been recorded. */
  creation: { hash: string; text?: string; isPrivate: boolean };
  /** By likeness: a page in the trash, which comes back with its history if its file does. */
  trashed: Pair;
  /** By path: what was last here is not for the team, so a file that comes back, as from git, is not sent unasked. */
  withheld: true;
  /** By path: the workspace's side of an overlap, as the person was last shown it, and the hash of that copy. */
  shown: { ref: Ref; version: string; text?: string; hash: string };
}

export class State {
  readonly pairs: Map<string, Pair>;

  constructor(readonly records: RecordStore<Records>) {
    this.pairs = records.all("pair");
  }

  get settings() {
    return this.records.get("settings", "");
  }

  set settings(settings: Settings | undefined) {
    if (JSON.stringify(settings) !== JSON.stringify(this.settings)) this.records.set("settings", "", settings);
  }

  textOf = ({ ref }: { ref: Ref }) => this.records.get("text", ref);

  /** Without a text, the last one stays. */
  save({ pair, text }: Synced) {
    this.records.together(() => {
      this.records.set("pair", pair.ref, pair);
      if (this.records.get("withheld", pair.path)) this.records.set("withheld", pair.path, undefined);
      if (text !== undefined) this.records.set("text", pair.ref, text);
    });
    this.pairs.set(pair.ref, pair);
  }

  forget(pair: Pair, { isTrashed = false, isWithheld = false } = {}) {
    this.records.together(() => {
      this.records.set("pair", pair.ref, undefined);
      if (isWithheld || pair.isPrivate) this.records.set("withheld", pair.path, true);
      if (isTrashed) this.records.set("trashed", likenessOf(pair), pair);
      else this.records.set("text", pair.ref, undefined);
    });
    this.pairs.delete(pair.ref);
  }
}
