import { announce, getVisitors, leave } from "@/lib/feed/presence";
import { handle } from "../handle";

export const getPresence = handle("GET /{collection}/{id}/presence", async ({ database, caller, ref }) => ({
  items: await getVisitors(database, caller, ref),
}));

export const enterItem = handle(
  "PUT /{collection}/{id}/presence/{editor}",
  async ({ database, caller, ref, params, body }) => ({
    items: await announce(database, caller, ref, params.editor, body.unsaved),
  }),
);

export const leaveItem = handle(
  "DELETE /{collection}/{id}/presence/{editor}",
  async ({ database, caller, ref, params }) => ({ items: await leave(database, caller, ref, params.editor) }),
);
