const setting = (name, fallback) => Number(process.env[name] ?? fallback);

export const seed = setting("FAULT_SEED", 1);

/** A run goes on until it has all of these. */
export const least = {
  seconds: setting("FAULT_SECONDS", 25),
  writes: setting("FAULT_WRITES", 500),
  kills: setting("FAULT_KILLS", 5),
};

/** The longest calm between two faults. A long run goes quicker with more, since its servers are seldom starting. */
export const calmMilliseconds = setting("FAULT_CALM", 1.5) * 1000;

export const timeLimit = 180_000 + least.seconds * 1000 + least.writes * 20 + least.kills * (10_000 + calmMilliseconds);
