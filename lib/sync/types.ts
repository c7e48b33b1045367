import type { Collection, ItemRef } from "@/lib/contract/collections";
import { nameOf } from "@/lib/paths";
import type { OverlapLocation } from "@/lib/transfer/locate-overlaps";

/** Names a page or a file in the workspace for good, such as `documents/12` or `files/9f3a…`. */
export type Ref = `${Collection | "files"}/${string}`;

export const refOf = ({ collection, id }: ItemRef): Ref => `${collection}/${id}`;

export const isPage = ({ ref }: { ref: Ref }) => !ref.startsWith("files/");

export function itemOf({ ref }: { ref: Ref }): ItemRef {
  const [collection, id] = ref.split("/");
  return { collection: collection as Collection, id: Number(id) };
}

/** A file on disk. Its path starts from the synced folder, and its hash is the SHA-256 of its bytes. */
export interface LocalFile {
  path: string;
  hash: string;
}

/** The same for files with one name and the same bytes, in whichever folder. */
export const likenessOf = ({ path, hash }: LocalFile) => `${hash} ${nameOf(path)}`;

/** A page or a file in the workspace. */
export interface Remote {
  ref: Ref;
  /** From the top of the workspace. */
  path: string;
  version: string;
  /** Only a file has one. */
  hash?: string;
  isPrivate: boolean;
}

/** Why something that was synced is not in the workspace. */
export type Absence = "trashed" | "trashed-in-backup" | "deleted" | "withdrawn" | "not-in-backup" | "unexplained";

/** A save that was sent, and whose answer has not been recorded. */
interface Attempt {
  /** The version that guards it. */
  from: string;
  /** The hash of what it saves. */
  result: string;
  /** A page's local text, which it holds. */
  text?: string;
}

/** A local file and its page or file in the workspace, as they were last synced. */
export interface Pair extends LocalFile {
  ref: Ref;
  remotePath: string;
  /** The last version that the local file holds all of. */
  version: string;
  /** A later version, which has the file's edits merged with others that the file has yet to get. */
  merged?: string;
  isPrivate: boolean;
  /** The local file has moved, and the workspace has yet to follow. */
  isRenamed?: boolean;
  attempts?: Attempt[];
  /** The hash of the text last suggested from the file, which holds changes that are still to be decided. */
  suggested?: string;
  /** The file has taken in the decisions on its suggestions up to this time. */
  decidedUpTo?: string;
}

/** The hash of a pair whose local file counts as edited, whatever it holds. */
export const unsynced = "";

export type Side = "mine" | "theirs";

/** Settles the overlaps in a file, or in all files of a folder. */
export interface Choice {
  path: string;
  keep: Side;
}

/** Something that needs a person. */
export interface Problem {
  path: string;
  reason: string;
  /** The choices that settle it. */
  choices?: Side[];
  overlaps?: OverlapLocation[];
  /** Where the workspace's version was put, from the synced folder. */
  copy?: string;
}

/** Something that was done, or in a dry run would be. */
export interface Done {
  verb:
    | "sent"
    | "received"
    | "merged"
    | "moved there"
    | "moved here"
    | "deleted there"
    | "deleted here"
    | "kept"
    | "suggested"
    | "accepted"
    | "rejected"
    | "withdrawn";
  path: string;
  from?: string;
  note?: string;
}

/** Ends a whole run, with a message for the person. */
export class SyncRefused extends Error {
  override name = "SyncRefused";
}

/** One side changed under a step, which left it alone. The step is planned again. */
export class Overtaken extends Error {
  override name = "Overtaken";
}
