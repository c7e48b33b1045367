import pino from "pino";

export type Log = pino.Logger;

/** Named fields only: a database error also carries the row that it refused. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { name: typeof error };
  const { name, message, stack } = error;
  return { name, message, stack };
}

export const createLog = (level: string): Log =>
  pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError },
    },
    // Lines are dropped past `maxLength`, and a full disk is ignored: the log must not stop the server.
    pino
      .destination({ sync: false, minLength: 8192, periodicFlush: 100, maxLength: 16 * 1024 * 1024 })
      .on("error", () => {}),
  );
