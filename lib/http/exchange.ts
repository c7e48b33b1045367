import type { Caller } from "@/lib/access/caller";
import type { Mode } from "@/lib/contract/accounts";
import type { RequestBody } from "./request/body";
import type { Connection } from "./request/connection";
import type { Services } from "./services";

/** One request as it arrives, before anything in it is checked. */
export interface Exchange {
  request: Request;
  path: Record<string, string | undefined>;
  upload: RequestBody;
  connection: Connection;
  services: Services;
}

/** Who sent it. */
export interface Sender {
  mode: Mode;
  caller: Caller | undefined;
}
