import { randomKey } from "@/lib/client/transport";
import { LiveClient, type LiveOptions, type SetAside } from "@/lib/live/client/live-client";
import {
  apply,
  compose,
  difference,
  isEmpty,
  type LiveText,
  liveTextOf,
  plainTextOf,
  type TextChange,
} from "@/lib/live/text/text";
import { touch, transform } from "@/lib/live/text/transform";
import type { Text } from "@/lib/merge";
import type { LiveOrigin } from "../session/draft";
import type { SharedCopy } from "../session/shared-copy";
import { repairs, SizeCheck } from "./storable";

/** The status stays at "Saving…" through shorter gaps between keys. */
const pauseMilliseconds = 600;
/** Typing that is confirmed sooner than this needs no draft. */
const promptMilliseconds = 200;

export interface Snapshot {
  text: Text;
  version: number;
  /** Types the way from `text` to `merged`, and joins. Not where someone has typed since: that is merged again. */
  join(merged: Text): "joined" | "outdated" | "refused";
}

interface Events {
  /** The copy has left the live text with its typing, after a long absence. */
  wasApart(): void;
  closed(): void;
}

/** One connection to a live item, and the typing that goes through it once the copy has joined. */
export class Sitting {
  readonly client: LiveClient;
  private readonly size = new SizeCheck();
  /** As of before the message that is being heard. */
  private version = 0;
  /** What the others have typed since `snapshot`. */
  private typedSince?: TextChange;
  private pause?: ReturnType<typeof setTimeout>;
  private overdue?: ReturnType<typeof setTimeout>;
  private hasDraft = false;

  constructor(
    private readonly copy: SharedCopy,
    options: Omit<LiveOptions, "editor">,
    events: Events,
  ) {
    this.client = new LiveClient(
      { ...options, editor: randomKey() },
      {
        joined: () => {},
        changed: (change) => this.show(change),
        updated: () => this.report(),
        setAside: (typing, cause) => {
          if (this.leaveWith(typing) && cause === "apart") events.wasApart();
        },
        closed: (reason, detail, typing) => {
          this.leaveWith(typing);
          if (reason === "refused") copy.noteLive({ rejection: detail });
          events.closed();
        },
      },
    );
  }

  get isJoined() {
    return !!this.copy.getState().joined;
  }

  /** For the draft. */
  unconfirmed(): LiveOrigin | undefined {
    const typing = this.isJoined ? this.client.unconfirmed() : undefined;
    if (!typing) return undefined;
    const { base, ...unconfirmed } = typing;
    return { base, version: this.version, unconfirmed };
  }

  /** Takes typing that leads to `text`. What the server would refuse is taken out of the field again. */
  type(text: LiveText, change = difference(this.client.text, text)) {
    const before = this.client.text;
    this.copy.showLive(text);
    const mended = repairs(change, text);
    if (!this.send(compose(change, mended))) {
      this.copy.showLive(before, { title: change.title?.invert(before.title), body: change.body?.invert(before.body) });
    } else if (!isEmpty(mended)) this.copy.showLive(this.client.text, mended);
  }

  /** The live text to merge with, while the others type on. */
  snapshot(): Snapshot {
    const { text, version } = this.client;
    this.typedSince = {};
    const join: Snapshot["join"] = (merged) => {
      const { typedSince, client } = this;
      const mine = difference(text, liveTextOf(merged));
      if (!typedSince || client.status !== "together" || touch(typedSince, mine)) return "outdated";
      const change = transform(typedSince, mine).later;
      if (!this.send(compose(change, repairs(change, apply(client.text, change))), { isMerge: true })) return "refused";
      this.join();
      return "joined";
    };
    return { text: plainTextOf(text), version, join };
  }

  join() {
    this.typedSince = undefined;
    this.copy.enter(this.client.text);
  }

  /** The server is asked later how much of the unconfirmed typing it got. */
  close() {
    this.client.close();
    this.stopTimers();
    if (this.isJoined) this.copy.leave(this.unconfirmed() ?? { base: this.copy.text(), version: this.version });
  }

  private send(change: TextChange, { isMerge = false } = {}): boolean {
    if (isEmpty(change)) return true;
    const { client, copy } = this;
    const rejection = client.canEdit
      ? this.size.problemWith(change, apply(client.text, change))
      : "You may only read this.";
    copy.noteLive(rejection ? { rejection } : { rejection, sending: true });
    if (rejection) return false;
    client.type(change, { isMerge });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.report();
    }, pauseMilliseconds);
    if (this.hasDraft || client.status !== "together") this.keepDraft();
    else this.overdue ??= setTimeout(() => this.keepDraft(), promptMilliseconds);
    return true;
  }

  private keepDraft() {
    this.hasDraft = true;
    this.copy.storeDraftSoon();
  }

  private show(change: TextChange) {
    this.size.note(change);
    if (this.isJoined) this.copy.showLive(this.client.text, change);
    else this.typedSince &&= compose(this.typedSince, change);
  }

  private report() {
    const { status, isConfirmed, canEdit, version } = this.client;
    if (status === "closed") return;
    this.version = version;
    if (isConfirmed) {
      clearTimeout(this.overdue);
      this.overdue = undefined;
    }
    const sending = this.isJoined && (!isConfirmed || this.pause !== undefined);
    if (this.copy.getState().sending && !sending) {
      this.hasDraft = false;
      void this.copy.storeDraft();
    }
    const cutOff = status === "reconnecting" || status === "signed-out" ? status : undefined;
    this.copy.noteLive({ sending, cutOff, watching: version > 0 && !canEdit });
  }

  private leaveWith(typing?: SetAside): boolean {
    this.typedSince = undefined;
    this.stopTimers();
    if (!this.isJoined) return false;
    this.copy.leave({ base: typing?.base ?? this.copy.text(), version: this.version });
    return true;
  }

  private stopTimers() {
    clearTimeout(this.pause);
    clearTimeout(this.overdue);
    this.pause = this.overdue = undefined;
  }
}
