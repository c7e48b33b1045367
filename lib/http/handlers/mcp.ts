import { heldToSuggesting } from "@/lib/access/caller";
import { endpoints } from "@/lib/contract/endpoints";
import { pacer } from "@/lib/workers/pace";
import { handle } from "../handle";
import { bodyOf } from "../request/input";
import { refusalFor } from "../response/failures";
import { reply } from "../response/reply";

export const callMcp = handle("POST /mcp", async ({ request, upload, connection, services, query, ...sender }) => {
  const caller = query.suggest_only ? heldToSuggesting(sender.caller) : sender.caller;
  const { database, workers, followers, metrics, log } = services;
  const explain = (error: unknown) => refusalFor(error, log, connection.requestId);
  const context = { database, caller, workers, followers, metrics, refusalFor: explain };
  const message = await bodyOf({ upload, services }, endpoints["POST /mcp"]);
  const pace = pacer();
  // On demand, so that a server without agents does not load the SDK. That takes a whole turn.
  const { answerMcp } = await import("@/lib/mcp/serve");
  await pace();
  const response = await answerMcp(context, request, message);
  // No tool streams. Read whole, the answer is under the same limits on memory as any other.
  return reply(response.headers.get("content-type") ?? "text/plain", await response.text(), {}, response.status);
});
