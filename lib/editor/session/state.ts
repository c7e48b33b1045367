import type { Item } from "@/lib/client";
import type { Choices } from "../conflicts/choices";
import type { Review } from "../conflicts/review";
import type { DelayReason } from "./outbox";

/** A refused write that waits for the person's decision. */
export interface WriteConflict {
  /** A save met a newer version or the trash, a delete met a newer version, or unsaved text overlaps the live text. */
  kind: "edited" | "trashed" | "not-deleted" | "live";
  theirs: Item;
  /** The version that this editor started from. */
  from: number;
  /** Missing while the merge is worked out. */
  review?: Review;
  /** The merge could not be worked out. Opening the conflict again tries again. */
  failed?: boolean;
  /** The version that was being merged when this one arrived. */
  mergedBefore?: number;
}

/** An editor's part in a live item. */
export interface LiveState {
  /** Only for a live item. `apart` holds unsaved text back, and `merging` brings it in. */
  live?: "connecting" | "unreachable" | "apart" | "merging" | "ready";
  /** The text is the live text, and `base` is only its latest version. */
  joined?: boolean;
  /** Why a joined editor hears nothing just now. */
  cutOff?: "reconnecting" | "signed-out";
  /** The server takes no typing from this person. */
  watching?: boolean;
  /** From a key until the first pause in which the server has confirmed everything. */
  sending?: boolean;
  /** Why typing was not taken into the live text. */
  rejection?: string;
  /** The text has left the live text, and the server has yet to say which version it can be saved over. */
  settling?: boolean;
}

/** All that the screen shows but the body, so that typing seldom changes it. */
export interface EditorState extends LiveState {
  /** The version that the text started from, and that the next save names. */
  base: Item;
  title: string;
  dirty: boolean;
  saving?: "sending" | DelayReason;
  /** Why the server refused the last save. */
  refusal?: string;
  /** The last save met a newer version while the person was typing, so the dialog waits until it is asked for. */
  overtaken?: boolean;
  conflict?: WriteConflict;
  choices: Choices;
  /** What a save has merged in without asking. */
  arrived?: { from: Item; to: Item };
  /** A later version than `base`, held back because there is unsaved text. */
  newer?: Item;
  /** A version that a restored backup lacks. Its text is kept here, as unsaved edits. */
  lostVersion?: number;
  /** The backup lacks the whole item. */
  lostItem?: boolean;
  /** The highest version that the change feed has named. */
  feedVersion: number;
  /** In the trash, erased, or no longer shared with this person. */
  missing: boolean;
  storageFailed: boolean;
}

export const hasUnsavedWork = (state: EditorState) => state.dirty || state.saving !== undefined || !!state.sending;

/** While a write is unsettled, its answer brings the news. */
export const isBusy = (state: EditorState) =>
  state.saving !== undefined || state.conflict !== undefined || !!state.settling;

export const latestVersion = ({ base, newer, feedVersion }: EditorState) =>
  Math.max(feedVersion, (newer ?? base).version);

/** The version that is worth fetching now, if any. */
export const wantedVersion = (state: EditorState) =>
  !isBusy(state) && !state.missing && state.feedVersion > (state.newer ?? state.base).version
    ? state.feedVersion
    : undefined;
