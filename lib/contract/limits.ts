const MiB = 1024 * 1024;

export const limits = {
  titleCharacters: 500,
  messageCharacters: 2000,
  bodyBytes: 5 * MiB,
  requestBytes: 32 * MiB,
  fileBytes: 100 * MiB,
  requestDepth: 64,
  /** Strings, numbers, brackets and commas. A full batch has about 12,000. */
  requestTokens: 2_000_000,
  /** All of such a message is read on the thread that answers requests. The most edits take about 1,500. */
  mcpTokens: 20_000,
  defaultPageSize: 50,
  pageSize: 200,
  batchOperations: 500,
  /** The bodies of the items that a batch changes, counted once for each operation, since each is a new version. */
  batchTouchedBytes: 64 * MiB,
  edits: 100,
  /** The text that one request's edits change, counted once for each that names a section, since each parses it. */
  editParsedBytes: 20 * MiB,
  /** Everyone else's writes wait for a folder's move. */
  folderMoveThings: 10_000,
  folderMoveBytes: 256 * MiB,
  /** Different links in one text. Further ones are shown, but have no backlink and are not kept through moves. */
  linksInItem: 10_000,
  linkLookups: 1000,
  /** Of a page, in one answer of an MCP tool. Clients cut long answers short. */
  toolReadCharacters: 20_000,
  queryCharacters: 500,
  idempotencyKeyCharacters: 255,
  idempotencyHours: 24,
  sharedWith: 200,
  pins: 100,
  commentCharacters: 10_000,
  /** A longer passage can have a comment, but its quote is cut. */
  quoteCharacters: 5000,
  /** With replies, and with resolved threads. */
  commentsOfItem: 10_000,
  commentPageSize: 1000,
  reviewers: 50,
  openSuggestionsOfItem: 500,
  webhooks: 20,
  webhookUrlCharacters: 2000,
  /** For each webhook. */
  deliveriesWaiting: 50_000,
  deliveriesLogged: 200,
  nameCharacters: 100,
  minPasswordCharacters: 8,
  passwordCharacters: 128,
  /** Presence lapses this long after an editor last announced itself. */
  presenceSeconds: 45,
  /** Separate places that one live step changes. */
  stepRanges: 2000,
  /** On one server. */
  socketsOfItem: 200,
  socketsOfPerson: 200,
  messagesPerSecond: 100,
  socketMessageBytes: 16 * MiB,
  /** What one person may send to one server's sockets. */
  socketBytesPerMinute: 64 * MiB,
  /** Not counting the first of each step. */
  stepRangesPerMinute: 50_000,
} as const;

/** Live editing's times, in milliseconds. */
export const liveTimes = {
  /** An editor joins what is typed in this time into one message. */
  betweenMessages: 15,
  heartbeat: 2000,
  /** A socket that is silent for this long is dead. */
  silence: 6000,
  /** So is one that leaves an edit unanswered. */
  answer: 15_000,
  /** Typing that was cut off for longer comes back through the merge. */
  apart: 8000,
  /** Typing becomes a version after a pause, or once its oldest key has waited long enough. */
  checkpointPause: 2000,
  checkpointAtLatest: 10_000,
  /** A longer pause ends a sitting. */
  sittingPause: 600_000,
  /** A server vouches for its editors this often. They lapse after three times as long. */
  sighting: 10_000,
  /** Steps that have a version are kept for editors that come back. */
  stepsKept: 60_000,
} as const;
