/** The database is down, locked or full. The same request may succeed later. */
export class DatabaseUnavailable extends Error {
  override name = "DatabaseUnavailable";

  constructor(
    readonly reason: "locked" | "full" | "down",
    cause: Error,
  ) {
    super(cause.message, { cause });
  }
}

/** The database ended a transaction whose server had gone quiet. Nothing of it was kept, so it can be run again. */
export class CutOff extends DatabaseUnavailable {
  readonly isCutOff = true;

  constructor(cause: Error) {
    super("down", cause);
  }
}

export const isCutOff = (error: unknown) => isUnavailable(error) && "isCutOff" in error;

/** By name, because Next.js bundles its own copy of the class. */
export const isUnavailable = (error: unknown): error is DatabaseUnavailable =>
  error instanceof Error && error.name === "DatabaseUnavailable";
