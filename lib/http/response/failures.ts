import type { Logger } from "pino";
import { isUnavailable } from "@/db/errors";
import { isRefusal, Refusal, retryLater } from "@/lib/contract/refusal";

const causes = {
  locked: "The database is locked by something else",
  full: "The database is out of disk space",
  down: "The database is not answering",
};

/** What the caller is told of an error. Stack traces and SQL go to the log alone. */
export function refusalFor(error: unknown, log: Logger, requestId: string): Refusal {
  if (isRefusal(error)) return error;
  log.error({ request_id: requestId, error }, "request failed");
  if (isUnavailable(error)) {
    const advice = "Keep your text and try again shortly; with the same Idempotency-Key, a write cannot happen twice.";
    return retryLater("unavailable", `${causes[error.reason]}. ${advice}`, 2);
  }
  return new Refusal("internal-error", `The server failed. Its log has the cause, under request ${requestId}.`);
}
