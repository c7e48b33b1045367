import type { Authorship } from "@/lib/contract/fields";
import type { InboxKind } from "@/lib/contract/inbox";
import type { SuggestionState } from "@/lib/contract/suggestions";

export interface AuthoredRow extends Authorship {
  item_key: number;
  /** Counts within the item. */
  id: number;
  /** The change that last wrote its text. */
  seq: number;
  token_id: string | null;
}

/** A deleted comment keeps an emptied row, so that its id stays taken. */
export interface CommentTable extends AuthoredRow {
  /** The id of its thread's first comment, which may be its own. */
  thread_id: number;
  suggestion_id: number | null;
  /** The version that it was made on, and its passage there. */
  version: number;
  range_from: number | null;
  range_to: number | null;
  /** JSON: where that passage was in the version that was current when the comment was made. */
  first_place: string | null;
  quote: string | null;
  text: string;
  /** JSON, as the API gives them. */
  mentions: string;
  reviewers: string;
  edited_at: string | null;
  resolved_at: string | null;
  resolved_by: string | null;
  deleted: 0 | 1;
}

/** One row for each item that has had a comment on a passage, so that a new version costs one write. */
export interface AnchorTable {
  item_key: number;
  /** JSON: pairs of a comment's id and its passage's latest place. A new comment may not be there yet. */
  places: string;
}

export interface SuggestionTable extends AuthoredRow {
  base_version: number;
  title: string;
  /** Its body, as a delta from that of its base. */
  delta: Buffer;
  message: string | null;
  state: SuggestionState;
  decided_at: string | null;
  decided_by: string | null;
  decision_message: string | null;
  accepted_version: number | null;
  partly: 0 | 1;
}

/** What one change has to say to one person. It holds no text. */
export interface InboxTable {
  user_id: string;
  seq: number;
  kind: InboxKind;
  item_key: number;
  comment_id: number | null;
  /** Of whoever made the change. */
  token_name: string | null;
  is_read: 0 | 1;
}
