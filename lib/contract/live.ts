import { z } from "zod";
import { requestOf } from "./fields";
import { named } from "./schema-names";

export const liveSetting = named(
  "LiveSetting",
  z.object({ live: z.boolean().describe("Whether people write in it together"), etag: z.string() }),
);
export type LiveSetting = z.infer<typeof liveSetting>;

export const liveRequest = named("LiveRequest", requestOf({ live: z.boolean() }));

export const editorId = z
  .string()
  .regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits or hyphens")
  .describe("An id that you choose: 1 to 64 letters, digits or hyphens");

export const storedEdits = named(
  "StoredEdits",
  z.object({ count: z.int().describe("How many of that editor's edits are stored. No more will be") }),
);

// The messages on an item's WebSocket. docs/live.md has the conversation.

const count = z.int().nonnegative();

/** CodeMirror's `ChangeSet.toJSON`: a length to keep, or a length to replace and the lines that replace it. */
const changeSet = z.array(z.union([z.int().positive(), z.tuple([count], z.string())]));

const changes = z.object({
  title: changeSet.optional(),
  body: changeSet.optional(),
  continues: z.literal(true).optional(),
});
export type ChangesJson = z.infer<typeof changes>;

const cursor = z.object({ field: z.enum(["title", "body"]), anchor: count, head: count });
export type Cursor = z.infer<typeof cursor>;

export const clientMessage = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    editor: editorId,
    /** The last step that it has, if it is coming back. */
    step: count.optional(),
    /** A browser cannot send these as headers. */
    workspace: editorId.optional(),
    account: editorId.optional(),
  }),
  z.object({
    type: z.literal("edit"),
    /** The step that the changes start from. */
    base: count,
    /** The number of the last edit that they hold. */
    count,
    changes,
    /** They hold work that was done apart, which must be merged again if a step since `base` touches it. */
    merge: z.boolean().optional(),
  }),
  z.object({ type: z.literal("cursor"), base: count, cursor: cursor.nullable() }),
]);
export type ClientMessage = z.infer<typeof clientMessage>;
export type Hello = Extract<ClientMessage, { type: "hello" }>;

export interface StepJson {
  step: number;
  /** The connection that typed it, or null for a guarded write. */
  by: string | null;
  changes: ChangesJson;
}

/** A connection that may type. */
export interface Peer {
  id: string;
  user_id: string | null;
  name: string | null;
  cursor: Cursor | null;
}

export type Welcome = {
  type: "welcome";
  you: string;
  step: number;
  version: number;
  can_edit: boolean;
  /** How many of this editor's edits are stored. */
  count: number;
  peers: Peer[];
} & (
  | { steps: StepJson[]; text?: undefined }
  /** `restored` says that a backup has taken the place of the text that the editor had. */
  | { text: { title: string; body: string }; restored: boolean; steps?: undefined }
);

/** After one of the first three, it is worth connecting again. */
export type CloseReason = "retry" | "behind" | "signed-out" | "ended" | "missing" | "refused";

export type ServerMessage =
  | Welcome
  | { type: "steps"; steps: StepJson[] }
  | { type: "peers"; changed: Peer[]; left: string[] }
  | { type: "version"; version: number }
  | { type: "heartbeat" }
  | { type: "closed"; reason: CloseReason; detail: string; count?: number };
