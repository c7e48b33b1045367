import type { BatchConflict } from "../contract/batch";
import type { Item, Overlap } from "../contract/items";
import type {
  BatchProblem,
  DecidedProblem,
  EditProblem,
  FileProblem,
  ProblemDetails,
  StaleProblem,
} from "../contract/problem-details";

export class KeepbothError extends Error {
  override name = "KeepbothError";
}

/** No valid answer came from Keepboth, so a write may or may not have been made. Resend it with the same key. */
export class ConnectionError extends KeepbothError {
  override name = "ConnectionError";

  constructor(
    message: string,
    /** Set when something else answered, such as a proxy or a hotspot's sign-in page. */
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Keepboth refused the request. */
export class ApiError extends KeepbothError {
  override name = "ApiError";
  readonly status: number;

  constructor(readonly problem: ProblemDetails) {
    super(problem.detail);
    this.status = problem.status;
  }
}

export class NotFoundError extends ApiError {
  override name = "NotFoundError";
}

/** The item changed since it was read (412 or 409), and nothing was written. */
export class ConflictError extends ApiError {
  override name = "ConflictError";
  readonly current: Item;
  readonly deleted: boolean;
  /** The overlaps, when a merge was refused. */
  readonly conflicts: Overlap[];
  /** The text that a refused import was merged from. */
  readonly base: StaleProblem["base"];

  constructor(problem: StaleProblem) {
    super(problem);
    this.current = problem.current;
    this.deleted = problem.deleted;
    this.conflicts = problem.conflicts ?? [];
    this.base = problem.base;
  }
}

export class BatchConflictError extends ApiError {
  override name = "BatchConflictError";
  readonly conflicts: BatchConflict[];

  constructor(problem: BatchProblem) {
    super(problem);
    this.conflicts = problem.conflicts;
  }
}

/** The `old` of a `replace` is not there exactly once (409), and nothing was written. */
export class EditConflictError extends ApiError {
  override name = "EditConflictError";
  /** Which edit. */
  readonly index: number;
  readonly occurrences: number;

  constructor(problem: EditProblem) {
    super(problem);
    this.index = problem.index;
    this.occurrences = problem.occurrences;
  }
}

/** A file is not as the write expected (412), and nothing was written. */
export class FileConflictError extends ApiError {
  override name = "FileConflictError";
  /** The file that is at the path, if one is. */
  readonly current: FileProblem["current"];

  constructor(problem: FileProblem) {
    super(problem);
    this.current = problem.current;
  }
}

/** The suggestion is no longer open (409), and nothing was written. */
export class AlreadyDecidedError extends ApiError {
  override name = "AlreadyDecidedError";
  readonly suggestion: DecidedProblem["suggestion"];

  constructor(problem: DecidedProblem) {
    super(problem);
    this.suggestion = problem.suggestion;
  }
}

const isOfFile = (problem: ProblemDetails): problem is FileProblem =>
  "current" in problem && (problem.current === null || "modified_at" in (problem.current as object));

export function errorFor(problem: ProblemDetails): ApiError {
  if ("current_version" in problem) return new ConflictError(problem as StaleProblem);
  if ("conflicts" in problem) return new BatchConflictError(problem as BatchProblem);
  if ("occurrences" in problem) return new EditConflictError(problem as EditProblem);
  if ("suggestion" in problem) return new AlreadyDecidedError(problem as DecidedProblem);
  if (isOfFile(problem)) return new FileConflictError(problem);
  return problem.status === 404 ? new NotFoundError(problem) : new ApiError(problem);
}

/** Whether the same request may succeed later. */
export const isTransient = (error: unknown) =>
  (error instanceof ConnectionError && error.status !== 413) ||
  (error instanceof ApiError && [408, 429, 503].includes(error.status));
