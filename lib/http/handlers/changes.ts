import { changesQuery } from "@/lib/contract/feed";
import { validate } from "@/lib/contract/validate";
import { pollChanges, resolveCursor } from "@/lib/feed/changes";
import { eventStream } from "@/lib/feed/event-stream";
import { handle } from "../handle";
import { json, reply } from "../response/reply";

export const listChanges = handle("GET /changes", async ({ request, services, database, caller, query }) => {
  const { cursor, limit, ...wanted } = query;
  if (!request.headers.get("accept")?.includes("text/event-stream")) {
    return json(await pollChanges(database, caller, cursor, limit));
  }
  // A reconnecting EventSource sends its first URL again, so the header is the later word.
  const lastEventId = request.headers.get("last-event-id");
  const from = lastEventId ? validate(changesQuery, { cursor: lastEventId }).cursor : cursor;
  const { position, head } = await resolveCursor(database, from);
  const heartbeatSeconds = Math.min(15, services.settings.stallSeconds / 2);
  const events = eventStream(services.hub, {
    caller,
    cursor: position,
    headAtStart: head,
    heartbeatSeconds,
    ...wanted,
  });
  // Without the header, nginx holds events back until its buffer fills.
  return reply("text/event-stream", events, { "x-accel-buffering": "no" });
});
