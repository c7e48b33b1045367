import { limits, liveTimes } from "@/lib/contract/limits";
import type { ClientMessage, CloseReason, Cursor, Hello, ServerMessage, StepJson, Welcome } from "@/lib/contract/live";
import type { Text } from "@/lib/merge";
import { Peers } from "../text/peers";
import { apply, changeFromJson, difference, isEmpty, liveTextOf, plainTextOf, type TextChange } from "../text/text";
import { isSameCursor, mapCursor, touch } from "../text/transform";
import { Connection, type Socket } from "./connection";
import { baseAfter, Replica } from "./replica";

/** Typing that is no part of the live text. It comes in again only through a merge from `base`. */
export interface SetAside {
  base: Text;
  mine: Text;
}

export interface LiveListener {
  /** There is a `text` for the first time. */
  joined(): void;
  /** Someone else changed `text`. */
  changed(change: TextChange): void;
  /** `text` is now the server's, without this editor's typing. After a restore, `base` too is what the backup lacks. */
  setAside(typing: SetAside, cause: "apart" | "view-only" | "restored"): void;
  /** For good. `typing` is what the server did not store. */
  closed(reason: Extract<CloseReason, "ended" | "missing" | "refused">, detail: string, typing?: SetAside): void;
  /** Anything else may have changed: the status, the version, the peers, or what is confirmed. */
  updated(): void;
}

export interface LiveOptions extends Pick<Hello, "editor" | "workspace" | "account"> {
  open(): Socket;
}

/** The server would end the socket without a word, each time that it was sent. */
const isOversized = (message: ClientMessage) =>
  new TextEncoder().encode(JSON.stringify(message)).length > limits.socketMessageBytes;

/** One editor of a live item. Short absences are bridged by transforming; after a long one, typing is set aside. */
export class LiveClient {
  status: "connecting" | "together" | "reconnecting" | "signed-out" | "closed" = "connecting";
  canEdit = false;
  version = 0;
  private replica = new Replica(liveTextOf({ title: "", body: "" }), 0, 0);
  private readonly connection: Connection;
  private readonly everyone = new Peers();
  /** The id of the last connection that was welcomed. */
  private you = "";
  private cursor: Cursor | null = null;
  private sentAt = 0;
  private isBehind = false;
  private pause?: ReturnType<typeof setTimeout>;

  /** `editor` must be new for each client. */
  constructor(
    private readonly options: LiveOptions,
    private readonly listener: LiveListener,
  ) {
    const { open, ...identity } = options;
    this.connection = new Connection(open, {
      hello: () => ({ type: "hello", ...identity, step: this.you ? this.replica.step : undefined }),
      heard: (message) => this.hear(message),
      dropped: () => {
        if (this.status === "together") this.status = "reconnecting";
        this.everyone.reset([]);
        listener.updated();
      },
    });
    this.connection.connect();
  }

  get text() {
    return this.replica.text;
  }

  /** Whether all of `text` is durable on the server. */
  get isConfirmed() {
    return this.replica.isConfirmed;
  }

  /** Tries to connect since the last that worked. */
  get failures() {
    return this.connection.failures;
  }

  /** The others, with their cursors in `text`. */
  peers = () => this.everyone.others(this.you, this.replica.ahead);

  /** For the draft. It copies the whole text. */
  unconfirmed = () => this.replica.unconfirmed(this.options.editor);

  /** A change to `text`. One that `isMerge` is set aside again if someone changes the same place before it is stored. */
  type(change: TextChange, { isMerge = false } = {}) {
    this.replica.type(change, isMerge);
    this.moveCursor(mapCursor(this.cursor, change, true));
  }

  moveCursor(cursor: Cursor | null) {
    this.cursor = cursor;
    this.flush();
  }

  /** Cuts a wait short, as when the network or the session is back. */
  retry() {
    if (this.status !== "closed") this.connection.connect();
  }

  close() {
    this.status = "closed";
    clearTimeout(this.pause);
    this.connection.close();
  }

  private flush() {
    if (this.status !== "together" || !this.canEdit || this.pause || this.replica.isSending) return;
    const message = this.replica.takeEdit() ?? this.takeCursor();
    if (!message) return;
    if (isOversized(message))
      return this.hearClosed({ type: "closed", reason: "refused", detail: "That is too much text." });
    this.connection.send(message);
    this.sentAt = Date.now();
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.flush();
      // Edits that cancel each other are confirmed by being dropped.
      if (this.isConfirmed) this.listener.updated();
    }, liveTimes.betweenMessages);
  }

  private takeCursor() {
    if (isSameCursor(this.cursor, this.everyone.cursorOf(this.you))) return undefined;
    this.everyone.place(this.you, this.cursor);
    return { type: "cursor", base: this.replica.step, cursor: this.cursor } as const;
  }

  private hear(message: ServerMessage) {
    if (message.type === "closed") return this.hearClosed(message);
    if (message.type === "welcome") this.hearWelcome(message);
    else if (message.type === "steps") {
      for (const step of message.steps) {
        if (this.overtakesMerge(step)) return this.connection.drop();
        this.take(step);
      }
    } else if (message.type === "peers") this.everyone.update(message.changed, message.left);
    else if (message.type === "version") this.version = message.version;
    // The line may be dead one way only.
    if (this.replica.isSending && Date.now() - this.sentAt > liveTimes.answer) return this.connection.drop();
    this.flush();
    this.listener.updated();
  }

  private overtakesMerge({ by, changes }: StepJson) {
    return this.replica.isMerging && by !== this.you && touch(changeFromJson(changes), this.replica.ahead);
  }

  private take({ by, changes }: StepJson) {
    const change = changeFromJson(changes);
    this.everyone.follow(change, by);
    if (by === this.you) this.replica.confirm(change);
    else this.show(this.replica.receive(change));
  }

  private show(change: TextChange) {
    this.cursor = mapCursor(this.cursor, change, false);
    if (!isEmpty(change)) this.listener.changed(change);
  }

  private hearWelcome(welcome: Welcome) {
    const isFirst = !this.you;
    const tell = this.catchUp(welcome);
    Object.assign(this, { you: welcome.you, canEdit: welcome.can_edit, version: welcome.version, isBehind: false });
    this.status = "together";
    this.everyone.reset(welcome.peers);
    if (isFirst) this.listener.joined();
    else tell();
  }

  /** Brings the replica up to the welcome, and returns what tells the listener the rest. */
  private catchUp(welcome: Welcome): () => void {
    const old = this.replica;
    const quietSince = Math.min(this.connection.heardAt, old.isSending ? this.sentAt : Number.POSITIVE_INFINITY);
    const wasLong = this.isBehind || old.isMerging || Date.now() - quietSince > liveTimes.apart;
    const wasApart = wasLong && welcome.steps?.some(({ by }) => by !== this.you);
    if (welcome.steps && (old.isConfirmed || (welcome.can_edit && !wasApart))) {
      for (const step of welcome.steps) this.take(step);
      old.unsend();
      return () => {};
    }
    const typing = this.typingAfter(welcome.count);
    const text = welcome.steps
      ? welcome.steps.reduce((text, { changes }) => apply(text, changeFromJson(changes)), old.confirmed)
      : liveTextOf(welcome.text);
    this.replica = new Replica(text, welcome.step, old.count);
    return () => {
      if (welcome.text && welcome.restored) {
        this.listener.setAside({ base: plainTextOf(old.confirmed), mine: plainTextOf(old.text) }, "restored");
      } else if (typing) this.listener.setAside(typing, welcome.can_edit ? "apart" : "view-only");
      else this.show(difference(old.text, text));
    };
  }

  private typingAfter(stored: number): SetAside | undefined {
    const unconfirmed = this.unconfirmed();
    const base = unconfirmed && baseAfter(unconfirmed, stored);
    return base && { base, mine: plainTextOf(this.text) };
  }

  private hearClosed({ reason, detail, count = 0 }: Extract<ServerMessage, { type: "closed" }>) {
    if (reason === "ended" || reason === "missing" || reason === "refused") {
      this.close();
      return this.listener.closed(reason, detail, this.typingAfter(count));
    }
    this.isBehind ||= reason === "behind";
    if (reason === "signed-out") this.status = "signed-out";
    this.connection.drop();
  }
}
