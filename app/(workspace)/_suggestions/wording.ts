import type { SuggestionSummary } from "@/lib/contract/suggestions";
import { nameWithToken } from "@/lib/history/authors";

/** "Suggested by Ada (via Review bot)". Without accounts there are no names. */
export const whoSuggested = ({ created_by, token_name }: SuggestionSummary) =>
  created_by ? `Suggested by ${nameWithToken(created_by, token_name)}` : "Suggested";

const states = { open: "Open", accepted: "Accepted", rejected: "Rejected", withdrawn: "Withdrawn" };

/** "Accepted in part by Bo". */
export const whoDecided = ({ state, partly, decided_by }: SuggestionSummary) =>
  `${states[state]}${partly ? " in part" : ""}${decided_by ? ` by ${decided_by}` : ""}`;
