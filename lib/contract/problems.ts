/** Every kind of error that the API gives. `/problems/{name}` shows the explanation. */
export const problems = {
  "invalid-request": {
    status: 400,
    title: "Invalid request",
    explanation: "The body, query or a header is not valid. `errors` names each field and what is wrong with it.",
  },
  unauthenticated: {
    status: 401,
    title: "Sign-in required",
    explanation: "Sign in, or send a personal API token as `Authorization: Bearer TOKEN`.",
  },
  forbidden: {
    status: 403,
    title: "Forbidden",
    explanation: "Your role, your token or the place that the request came from does not allow this.",
  },
  "not-found": {
    status: 404,
    title: "Not found",
    explanation: "Nothing that you may read is at this address. An item may be in the trash.",
  },
  "method-not-allowed": {
    status: 405,
    title: "Method not allowed",
    explanation: "This address does not take that method. The `Allow` header lists the ones that it takes.",
  },
  "request-timeout": {
    status: 408,
    title: "Request timeout",
    explanation: "The request body arrived too slowly. Nothing was written; send it again.",
  },
  conflict: {
    status: 409,
    title: "Conflict",
    explanation:
      "Someone changed this since you read it, and nothing was written. Merge your change into `current`, then resend it with `current_version`.",
  },
  "path-taken": {
    status: 409,
    title: "Path taken",
    explanation:
      "An item, a file or a folder is at that path already, and nothing was written. Paths compare without regard to case or Unicode form.",
  },
  "already-decided": {
    status: 409,
    title: "Already decided",
    explanation:
      "This suggestion has been accepted, rejected or withdrawn, and nothing was written. `suggestion` says how.",
  },
  "precondition-failed": {
    status: 412,
    title: "Precondition failed",
    explanation:
      "`If-Match` does not name the current version, and nothing was written. Merge your change into `current`, then resend it with the tag in `current.etag`, quotes included.",
  },
  "too-large": {
    status: 413,
    title: "Too large",
    explanation:
      "An item's body holds at most 5 MiB of UTF-8, a file at most 100 MiB, any other request at most 32 MiB, and the items that one batch changes at most 64 MiB.",
  },
  "range-not-satisfiable": {
    status: 416,
    title: "Range not satisfiable",
    explanation: "`Range` starts after the end of the file. `Content-Range` gives the file's size.",
  },
  "other-workspace": {
    // Not 421: fetch resends that by itself, and Node's then loses the body.
    status: 410,
    title: "Another workspace",
    explanation:
      "`Keepboth-Workspace` names a workspace that does not answer at this address. Its ids and tags mean other items here, so nothing was read or written.",
  },
  "idempotency-key-reused": {
    status: 422,
    title: "Idempotency key reused",
    explanation: "This `Idempotency-Key` already belongs to a different request. Use a new key for each new write.",
  },
  "precondition-required": {
    status: 428,
    title: "Precondition required",
    explanation:
      'Every write names the version that it started from. Send the ETag that you read, as `If-Match: "v1"`.',
  },
  "too-many-requests": {
    status: 429,
    title: "Too many requests",
    explanation: "Wait for the seconds in `Retry-After`, then send the request again.",
  },
  "internal-error": {
    status: 500,
    title: "Internal error",
    explanation: "The server failed. Its log has the cause, under the id in the `X-Request-Id` header.",
  },
  unavailable: {
    status: 503,
    title: "Unavailable",
    explanation:
      "The database is down, locked or out of space, or the server is too busy. Wait for the seconds in `Retry-After`, then resend with the same `Idempotency-Key`.",
  },
} as const;

export type ProblemName = keyof typeof problems;

export const isProblemName = (name: string): name is ProblemName => Object.hasOwn(problems, name);

export const problemType = (name: ProblemName) => `/problems/${name}`;
