import { isFromAnotherOrigin } from "@/lib/access/origin";
import type { BaseContext } from "../context";

/** Where the sender of a request reaches the workspace, for links that leave it. */
export function ownOrigin({ request: { headers }, services: { settings } }: BaseContext): string {
  const page = isFromAnotherOrigin(headers, undefined) ? null : headers.get("origin");
  return settings.publicUrl ?? page ?? `http://${headers.get("host")}`;
}
