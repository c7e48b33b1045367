import * as pins from "@/lib/content/reading/pins";
import { onlyPage } from "@/lib/contract/page";
import { handle } from "../handle";

const pinned = async () => ({ pinned: true });
const unpinned = async () => ({ pinned: false });

export const listPins = handle("GET /pins", async ({ database, caller }) =>
  onlyPage(await pins.getPins(database, caller)),
);

export const pinItem = handle(
  "PUT /{collection}/{id}/pin",
  ({ writer, ref }) => pins.pinItem(writer, ref).then(pinned),
  pinned,
);

export const unpinItem = handle(
  "DELETE /{collection}/{id}/pin",
  ({ writer, ref }) => pins.unpinItem(writer, ref).then(unpinned),
  unpinned,
);
