import type { Absence, LocalFile, Pair, Problem, Ref, Remote } from "../types";
import type { Texts } from "./follow-files";

/** Where something of the workspace belongs on disk, or why it has no place there. */
export type Place = { path: string; problem?: string } | { path?: undefined; why: string; isPrivate?: boolean };

/** All that the planner knows: what was last synced, what is on disk, and what is in the workspace. */
export interface Survey {
  pairs: Pair[];
  files: Map<string, LocalFile>;
  /** Also those that were synced and have left the workspace's folder. */
  remotes: Map<Ref, Remote>;
  absences: Map<Ref, Absence>;
  /** A path that was not looked at, such as a link or an ignored file, where absence is no deletion. */
  isUnseen(path: string): boolean;
  placeOf(remote: Remote): Place;
  remotePathOf(path: string): string;
  /** Whether the person has chosen to keep this file: by its own name, or else also by its folder's. */
  isKept(path: string, options: { byName: boolean }): boolean;
  /** The page in the trash whose file had these bytes and this name. */
  trashedWith(file: LocalFile): Pair | undefined;
  texts: Texts;
}

export type Action =
  | { kind: "forget"; pair: Pair; isTrashed?: boolean; isWithheld?: boolean; note?: string }
  | { kind: "untrash"; pair: Pair; file: LocalFile }
  | { kind: "reconcile"; pair?: Pair; file: LocalFile; remote: Remote }
  | { kind: "delete-there"; pair: Pair; remote: Remote }
  /** `keepsCopy` is for a file that may be newer than a restored backup, where that cannot be looked into. */
  | { kind: "delete-here"; pair: Pair; why: string; isTrashed?: boolean; isWithheld?: boolean; keepsCopy?: boolean }
  | { kind: "move-there"; pair: Pair; remote: Remote; to: string; isDetour?: boolean }
  | { kind: "move-here"; pair: Pair; remote: Remote; to: string; isDetour?: boolean }
  | { kind: "create-there"; file: LocalFile; replaces?: Pair }
  | { kind: "create-here"; remote: Remote; path: string };

export type ActionOf<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

export interface Plan {
  /** Pairs that need no action to be brought up to date, such as one whose file has a new name. */
  updated: Pair[];
  actions: Action[];
  /** Moves whose way another move has yet to clear. */
  waiting: Action[];
  problems: Problem[];
  /** Local files that share a path with something private, and are left out with it. */
  leftOut: string[];
}

/** The local path that an action is about. */
export const pathOf = (action: Action) =>
  "file" in action ? action.file.path : "pair" in action ? action.pair.path : action.path;
