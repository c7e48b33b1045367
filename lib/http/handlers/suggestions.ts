import type { Receipt } from "@/lib/content/writing/receipts";
import { replayItem } from "@/lib/content/writing/replay";
import type { ItemRef } from "@/lib/contract/collections";
import * as decide from "@/lib/review/suggestions/deciding";
import * as read from "@/lib/review/suggestions/reading";
import { suggest } from "@/lib/review/suggestions/suggest";
import type { MemberContext } from "../context";
import { handle } from "../handle";

const replaySuggestion = ({ database, caller, ref }: MemberContext & { ref: ItemRef }, { review = 0 }: Receipt) =>
  read.getSuggestionSummary(database, caller, ref, review);

export const listOpenSuggestions = handle("GET /suggestions", ({ database, caller, query }) =>
  read.getOpenSuggestions(database, caller, query),
);

export const listSuggestions = handle("GET /{collection}/{id}/suggestions", ({ database, caller, ref, query }) =>
  read.getSuggestions(database, caller, ref, query),
);

export const addSuggestion = handle(
  "POST /{collection}/{id}/suggestions",
  ({ writer, services, ref, body }) => suggest(writer, services.workers, ref, body),
  replaySuggestion,
);

export const getSuggestion = handle(
  "GET /{collection}/{id}/suggestions/{suggestion}",
  ({ database, caller, ref, params }) => read.getSuggestion(database, caller, ref, params.suggestion),
);

export const acceptSuggestion = handle(
  "POST /{collection}/{id}/suggestions/{suggestion}/accept",
  ({ writer, services, ref, params, body, ifMatch }) =>
    decide.acceptSuggestion(writer, services.workers, ref, params.suggestion, { ...body, ifMatch }),
  ({ database, caller }, receipt) => replayItem(database, caller, receipt),
);

export const rejectSuggestion = handle(
  "POST /{collection}/{id}/suggestions/{suggestion}/reject",
  ({ writer, ref, params, body }) =>
    decide.closeSuggestion(writer, ref, params.suggestion, { ...body, state: "rejected" }),
  replaySuggestion,
);

export const withdrawSuggestion = handle(
  "POST /{collection}/{id}/suggestions/{suggestion}/withdraw",
  ({ writer, ref, params, body }) =>
    decide.closeSuggestion(writer, ref, params.suggestion, { ...body, state: "withdrawn" }),
  replaySuggestion,
);
