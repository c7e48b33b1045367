/** A live item's text is its last version, then `carried`, then each step after `base_step`. */
export interface LiveItemTable {
  item_key: number;
  is_on: 0 | 1;
  setting_version: number;
  /** The last step. A number without a row tells editors to fetch the whole text again. */
  step: number;
  base_step: number;
  /** JSON: typing from up to `base_step` that the last version lacks, because a guarded write made that version. */
  carried: string | null;
  /** The typing up to here has a version. */
  saved_step: number;
  /** Steps before this one were made before a backup was restored. */
  restored_step: number;
  /** Counts the changes to the item's rows in `live_editors`, other than to their `count`. */
  editors_version: number;
  /** When the oldest and the newest key without a version were stored. */
  unsaved_since: string | null;
  typed_at: string | null;
  sitting: number | null;
  checkpointed_at: string | null;
}

export interface LiveStepTable {
  item_key: number;
  step: number;
  /** Null for a guarded write. */
  connection: string | null;
  user_id: string | null;
  name: string | null;
  stored_at: string;
  /** JSON. */
  changes: string;
}

/** An editor that may type. It outlasts its connections, so that it can always learn which of its edits were stored. */
export interface LiveEditorTable {
  item_key: number;
  caller: string;
  editor: string;
  /** The only connection whose edits are taken. Null once it has left. */
  connection: string | null;
  name: string | null;
  count: number;
  /** JSON, in the text as of `cursor_step`. */
  cursor: string | null;
  cursor_step: number;
  seen_at: string;
}
