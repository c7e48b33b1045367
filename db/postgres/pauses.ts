// How many milliseconds a transaction waits for its server, before the database ends it and frees its locks.

/** Well within the time that other servers' writes wait for the lock, so none of them is refused. */
export const briefPause = 1500;

/** For the second try of a server that was only slow, and for upgrades. */
export const longPause = 15_000;

/** The first limit is for a server that sends nothing, and the second for one that stops reading a large answer. */
export const limitPauses = (milliseconds: number) =>
  `set local idle_in_transaction_session_timeout = ${milliseconds}; set local tcp_user_timeout = ${milliseconds}`;
