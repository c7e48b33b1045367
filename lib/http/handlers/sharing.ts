import * as sharing from "@/lib/content/sharing/sharing";
import { replaySetting } from "@/lib/content/writing/replay";
import type { Sharing } from "@/lib/contract/sharing";
import { handle } from "../handle";

export const getSharing = handle("GET /{collection}/{id}/sharing", ({ database, caller, ref }) =>
  sharing.getSharing(database, caller, ref),
);

export const shareItem = handle(
  "PUT /{collection}/{id}/sharing",
  ({ writer, ref, ifMatch, body }) => sharing.shareItem(writer, ref, ifMatch, body),
  ({ database, caller, ref }, receipt) => replaySetting<Sharing>(database, caller, ref, receipt),
);
