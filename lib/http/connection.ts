import { randomUUID } from "node:crypto";

/** What our launcher knows of a request, and a web Request cannot say. */
export interface Connection {
  requestId: string;
  httpVersion: string;
  peer: string;
}

export const formatConnection = ({ requestId, httpVersion, peer }: Connection) => `${requestId} ${httpVersion} ${peer}`;

/** `header` has a random name that never leaves the process, so no caller can send it. */
export function connectionOf(request: Request, header: string): Connection {
  const [requestId = randomUUID(), httpVersion = "", peer = ""] = request.headers.get(header)?.split(" ") ?? [];
  return { requestId, httpVersion, peer };
}
