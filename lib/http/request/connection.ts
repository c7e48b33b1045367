import { randomUUID } from "node:crypto";
import type { PeerUser } from "@/lib/access/local-mode";

/** What our launcher knows of a request, and a web Request cannot say. */
export interface Connection {
  requestId: string;
  httpVersion: string;
  peerUser: PeerUser;
  peer: string;
}

export const formatConnection = ({ requestId, httpVersion, peerUser, peer }: Connection) =>
  `${requestId} ${httpVersion} ${peerUser} ${peer}`;

/** `header` has a random name that never leaves the process, so no caller can send it. */
export function connectionOf(request: Request, header: string): Connection {
  const [requestId = randomUUID(), httpVersion = "", peerUser = "unknown", peer = ""] =
    request.headers.get(header)?.split(" ") ?? [];
  return { requestId, httpVersion, peerUser: peerUser as PeerUser, peer };
}
