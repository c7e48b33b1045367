import {
  AlreadyDecidedError,
  ApiError,
  ConflictError,
  ConnectionError,
  FileConflictError,
  NotFoundError,
} from "@/lib/client";
import { isTransient } from "@/lib/client/errors";
import { causeOf } from "@/lib/transfer/disk";
import { Unreadable } from "@/lib/transfer/unreadable";
import { isSystemError } from "../disk/read";
import type { Action } from "../plan/actions";
import { suggestPage } from "../suggesting/suggest-page";
import { type Done, isPage, Overtaken } from "../types";
import type { Context, Outcome } from "./context";
import { createHere, createThere } from "./create";
import { deleteHere, deleteThere, moveHere, moveThere, untrash } from "./places";
import type { OwnerOf } from "./private-files";
import { reconcileFile } from "./reconcile-file";
import { reconcilePage } from "./reconcile-page";

/** `tell` is for what a step does on the way to its outcome. */
export async function perform(
  context: Context,
  action: Action,
  ownerOf: OwnerOf,
  tell: (done: Done) => void,
): Promise<Outcome> {
  switch (action.kind) {
    case "forget":
      context.state.forget(action.pair, action);
      return action.note ? { verb: "kept", path: action.pair.path, note: action.note } : undefined;
    case "untrash":
      return untrash(context, action);
    case "reconcile":
      if (!isPage(action.remote)) return reconcileFile(context, action);
      return context.settings.suggests || action.pair?.suggested
        ? suggestPage(context, action, tell)
        : reconcilePage(context, action);
    case "delete-there":
      return deleteThere(context, action);
    case "delete-here":
      return deleteHere(context, action);
    case "move-there":
      return moveThere(context, action);
    case "move-here":
      return moveHere(context, action);
    case "create-there":
      return createThere(context, action, ownerOf);
    case "create-here":
      return createHere(context, action);
  }
}

/** Whether a step failed because a side has changed since it was planned. */
export const isOvertaken = (error: unknown) =>
  [Overtaken, AlreadyDecidedError, ConflictError, FileConflictError, NotFoundError].some(
    (kind) => error instanceof kind,
  ) ||
  (error instanceof ApiError && error.problem.type === "/problems/path-taken");

/** What to tell of a failure that concerns one file. Any other is thrown on, and ends the run. */
export function reasonFor(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  if (isSystemError(error)) return `It could not be read or written: ${causeOf(error)}.`;
  if (error instanceof ConnectionError && error.status === 413) return "A proxy in front of Keepboth refused its size.";
  if (error instanceof ApiError && !isTransient(error) && ![401, 410].includes(error.status)) {
    return `Keepboth refused it: ${error.message}`;
  }
  throw error;
}
