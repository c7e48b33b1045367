import type { Text as Doc } from "@codemirror/state";
import type { Cursor, Peer } from "@/lib/contract/live";
import type { TextChange } from "@/lib/live/text/text";
import type { WorkingCopy } from "./working-copy";

/** What the title's and the body's fields write in: an item's own editor, or a suggestion. */
export interface EditableCopy extends WorkingCopy {
  edit(text: { title?: string; doc?: Doc }, change?: TextChange): void;
  /** Missing where the text can never be live. */
  readonly together?: { peers(): Peer[]; moveCursor(cursor: Cursor | null): void };
}
