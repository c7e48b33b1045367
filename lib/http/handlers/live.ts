import { getCheckpoint } from "@/lib/content/live/checkpoint";
import * as setting from "@/lib/content/live/setting";
import { replaySetting } from "@/lib/content/writing/replay";
import type { LiveSetting } from "@/lib/contract/live";
import { handle } from "../handle";

export const getLive = handle("GET /{collection}/{id}/live", ({ database, caller, ref }) =>
  setting.getLive(database, caller, ref),
);

export const setLive = handle(
  "PUT /{collection}/{id}/live",
  ({ writer, ref, ifMatch, body }) => setting.setLive(writer, ref, ifMatch, body.live),
  ({ database, caller, ref }, receipt) => replaySetting<LiveSetting>(database, caller, ref, receipt),
);

export const checkpointItem = handle("POST /{collection}/{id}/live/checkpoint", ({ database, caller, ref }) =>
  getCheckpoint(database, caller, ref),
);

export const endEditor = handle(
  "DELETE /{collection}/{id}/live/editors/{editor}",
  ({ database, caller, ref, params }) => setting.endEditor(database, caller, ref, params.editor),
);
