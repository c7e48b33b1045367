import { changesQuery } from "@/lib/contract/feed";
import { locate, pollChanges } from "@/lib/feed/changes";
import { eventStream } from "@/lib/feed/event-stream";
import { type Handler, queryOf } from "../exchange";
import { json, reply } from "../reply";
import { validate } from "../validate";

export const getChanges: Handler = async (exchange) => {
  const { request, caller, runtime } = exchange;
  const { cursor, limit, presence } = queryOf(exchange, changesQuery);
  if (!request.headers.get("accept")?.includes("text/event-stream")) {
    return json(await pollChanges(runtime.database, caller, cursor, limit));
  }
  // A reconnecting EventSource sends its first URL again, so the header is the later word.
  const lastEventId = request.headers.get("last-event-id");
  const from = lastEventId ? validate(changesQuery, { cursor: lastEventId }).cursor : cursor;
  const { position } = await locate(runtime.database, from);
  const heartbeatSeconds = Math.min(15, runtime.settings.stallSeconds / 2);
  const events = eventStream(runtime.hub, { caller, cursor: position, presence, heartbeatSeconds });
  // Without the header, nginx holds events back until its buffer fills.
  return reply("text/event-stream", events, { "x-accel-buffering": "no" });
};
