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

/** By name, because Next.js bundles its own copy of the class. */
export const isUnavailable = (error: unknown): error is DatabaseUnavailable =>
  error instanceof Error && error.name === "DatabaseUnavailable";
