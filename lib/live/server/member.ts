import { randomBytes } from "node:crypto";
import type { EditorKey } from "@/db/live/editors";
import { type Caller, callerKey } from "@/lib/access/caller";
import type { ItemRef } from "@/lib/contract/collections";
import type { ClientMessage, CloseReason, Hello, ServerMessage } from "@/lib/contract/live";

/** The server's end of a socket. */
export interface Outlet {
  /** A long message is serialised over several turns, so it must not change. Later ones keep their order. */
  send(message: ServerMessage | string): void;
  close(): void;
}

export type EditMessage = Extract<ClientMessage, { type: "edit" }>;

/** Why a connection must end. */
export interface Dismissal {
  reason: CloseReason;
  detail: string;
}

/** One connection to a live item, from its hello on. */
export class Member {
  readonly id = randomBytes(9).toString("base64url");
  /** These four are set when it is admitted. */
  itemKey = 0;
  canEdit = false;
  sharingVersion = 0;
  count = 0;
  isWelcomed = false;
  isClosed = false;
  /** The edit that waits to be stored. */
  edit?: EditMessage;
  /** When other servers must next hear of its cursor. */
  cursorDueAt = Number.POSITIVE_INFINITY;

  constructor(
    readonly caller: Caller,
    readonly ref: ItemRef,
    readonly hello: Hello,
    private readonly outlet: Outlet,
  ) {}

  get editorKey(): EditorKey {
    return { item_key: this.itemKey, caller: callerKey(this.caller), editor: this.hello.editor };
  }

  /** Takes a message that is serialised already, when many members get it. */
  send(message: ServerMessage | string) {
    if (!this.isClosed) this.outlet.send(message);
  }

  dismiss(dismissal: Dismissal) {
    this.send({ type: "closed", ...dismissal, count: this.count });
    this.isClosed = true;
    this.outlet.close();
  }
}

export const dismissals = {
  retry: { reason: "retry", detail: "Connect again." },
  behind: { reason: "behind", detail: "This edit is too far behind. Connect again, and merge it." },
  ended: { reason: "ended", detail: "This is not live. Save it as usual." },
  missing: { reason: "missing", detail: "There is no such item, or it is in the trash." },
} as const satisfies Record<string, Dismissal>;

export const refusal = (detail: string): Dismissal => ({ reason: "refused", detail });
