import type { Generated } from "kysely";
import type { Invitation, Role } from "@/lib/contract/accounts";
import type { Collection } from "@/lib/contract/collections";
import type { AccessChange, ChangeAction } from "@/lib/contract/feed";
import type { FileAction } from "@/lib/contract/files";
import type { Action, Visibility } from "@/lib/contract/items";
import type { Grant } from "@/lib/contract/sharing";
import type { LiveEditorTable, LiveItemTable, LiveStepTable } from "./live/tables";
import type { AnchorTable, CommentTable, InboxTable, SuggestionTable } from "./review/tables";
import type { DeliveryTable, WebhookTable } from "./webhooks/tables";

/** Both databases store flags as integers, and our own times as ISO 8601 text. */
export type Flag = 0 | 1;
export const flagOf = (value: boolean): Flag => (value ? 1 : 0);

/** An erased item keeps its row, emptied, so that its id stays taken and the feed knows who may hear of it. */
export type ItemState = "live" | "trashed" | "erased";

export interface ItemTable {
  /** What the other tables refer to. It is never shown. */
  key: number;
  collection: Collection;
  /** The public id, which counts within the collection. */
  id: number;
  version: number;
  state: ItemState;
  /** The change that last wrote the item. Lists are ordered by it. */
  change_seq: number;
  owner_id: string | null;
  visibility: Visibility;
  sharing_version: Generated<number>;
  created_at: string;
  updated_at: string;
  updated_by: string | null;
  title: string;
  body: string;
}

interface OfItem {
  item_key: number;
}

interface RevisionTable extends OfItem {
  version: number;
  action: Action;
  updated_at: string;
  updated_by: string | null;
  author_id: string | null;
  title: string;
  is_delta: Flag;
  content: Buffer;
  restored_version: number | null;
  undid: number | null;
  left_trash: Flag;
  message: string | null;
  token_name: string | null;
  sitting: number | null;
  /** JSON: a list of names. */
  typists: string | null;
  /** JSON, as the API gives it. */
  suggestion: string | null;
  /** The change that wrote it. Null if that was before there were paths. */
  seq: number | null;
}

/** The time for which an item's text held one link. */
export interface LinkTable extends OfItem {
  syntax: "url" | "wiki";
  target: string;
  embed: Flag;
  /** The target's `roughName`. */
  name: string;
  since_seq: number;
  until_seq: number | null;
}

/** An item changed owner. */
interface HandoverTable extends OfItem {
  handed_at: string;
  from_id: string;
  to_id: string;
  by_id: string;
}

/** Holds none of an item's text, so erasing leaves it as it is. */
interface ChangeTable {
  seq: number;
  /** Null for a change to a file, and for the change that marks a restore. */
  item_key: number | null;
  version: number;
  deleted: Flag;
  action: ChangeAction | FileAction;
  changed_at: string | null;
  changed_by: string | null;
  user_id: string | null;
  comment_id: number | null;
  suggestion_id: number | null;
}

interface ReceiptTable {
  caller: string;
  key: string;
  fingerprint: string;
  expires_at: string;
  receipt: string;
}

interface PresenceTable extends OfItem {
  editor: string;
  caller: string;
  name: string | null;
  unsaved: Flag;
  expires_at: string;
}

/** What one exported file held when it was last imported. `importer` is a user's id, or "" without accounts. */
interface ImportTable extends OfItem {
  base_version: number;
  importer: string;
  file_name: string;
  file_modified: number;
  imported_at: string;
  /** Of each text that the file has had, between spaces. */
  digests: string;
  title: string;
  body: string;
}

interface PublicationTable extends OfItem {
  publication_version: number;
  /** The page went down because the article was deleted, and nobody has decided about it since. */
  taken_down: Generated<Flag>;
  /** This and the rest are null once the article is withdrawn. */
  version: number | null;
  published_at: string | null;
  published_by: string | null;
  /** This and the page are also null while a published version waits to be rendered again. */
  page_hash: string | null;
  page: string | null;
  /** JSON: the address of each file that was pinned, by its link. Null for a page that links to nothing in the workspace. */
  file_links: string | null;
}

/** Bytes, in `chunks`. Those without a hash are still arriving, or are left over, and go once they expire. */
interface ContentTable {
  id: string;
  hash: string | null;
  expires_at: string | null;
}

/** What a version of a file holds. */
export interface FileContent {
  /** SHA-256, in hex. */
  hash: string;
  size: number;
  modified_at: string;
}

/** A file as it is now. Its path is in `paths`. An erased one keeps an emptied row, for the feed. */
export interface FileTable extends FileContent {
  key: number;
  /** Random, as a version's is, so that neither counts private files or comes twice after a restore. */
  id: string;
  /** The item whose readers and editors are the file's too. Without one, it is the team's. */
  item_key: number | null;
  state: "live" | "deleted" | "erased";
  /** The id of its last version. */
  version: string;
}

/** One tenure: the time for which an item or a file held a path. */
export interface PathTable {
  item_key: number | null;
  file_key: number | null;
  /** The changes that began and ended it. An item from before there were paths has had its first since 0. */
  since_seq: number;
  until_seq: number | null;
  /** The item's version when it began. */
  since_version: number;
  /** Empty for the team's paths. A private one has its owner's id. */
  scope: string;
  /** Someone chose the name, so it does not follow the title. */
  is_named: Flag;
  /** Null lets the row share its path within its scope, where a clash would have revealed something private. */
  is_unique: 1 | null;
  path: string;
  path_key: string;
  folder_key: string;
  name_key: string;
  folder_order: string;
  name_order: string;
  /** For a name that was numbered to make it free: the key that it would have had, and its number. */
  series_key: string | null;
  number: number | null;
}

/** better-auth names the columns of users, sessions and accounts, and its own are in camel case. */
interface Stamped {
  id: string;
  createdAt: string;
  updatedAt: string;
}

interface UserTable extends Stamped {
  name: string;
  email: string;
  role: Role;
  active: Generated<Flag>;
  deactivated_at: string | null;
}

interface Secret {
  id: string;
  secret_hash: string;
}

export interface Schema {
  migrations: { name: string; applied_at: string };
  workspace: { id: string; secret: string; created_at: string };
  /** A new id is above every id in its collection, and above `ids_after`, which a restore moves. */
  collections: { name: Collection; ids_after: number };
  items: ItemTable;
  revisions: RevisionTable;
  links: LinkTable;
  /** The version of an item that `links` is up to. */
  link_sources: OfItem & { version: number };
  changes: ChangeTable;
  access_changes: OfItem & { seq: number; user_id: string; access: AccessChange };
  followers: { name: string; seq: number };
  receipts: ReceiptTable;
  presence: PresenceTable;
  live_items: LiveItemTable;
  live_steps: LiveStepTable;
  live_editors: LiveEditorTable;
  pins: OfItem & { caller: string; pinned_at: string };
  imports: ImportTable;
  holds: OfItem & { holder: string; expires_at: string };
  shares: OfItem & { user_id: string; access: Grant };
  handovers: HandoverTable;
  publications: PublicationTable;
  contents: ContentTable;
  chunks: { content_id: string; place: number; bytes: Buffer };
  files: FileTable;
  file_versions: FileContent & { id: string; file_key: number; seq: number };
  file_changes: { seq: number; file_key: number };
  published_files: OfItem & { version: string; name: string };
  paths: PathTable;
  comments: CommentTable;
  anchors: AnchorTable;
  suggestions: SuggestionTable;
  inbox: InboxTable;
  webhooks: WebhookTable;
  deliveries: DeliveryTable;
  users: UserTable;
  sessions: Stamped & { userId: string; expiresAt: string };
  accounts: Stamped & { userId: string; accountId: string; providerId: string; password: string };
  tokens: Secret & { user_id: string; name: string; read_only: Flag; suggest_only: Flag; created_at: string };
  invitations: Secret & {
    purpose: Invitation["purpose"];
    email: string;
    role: Role;
    expires_at: string;
    created_by: string;
  };
}
