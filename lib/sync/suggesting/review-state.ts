import type { Item } from "@/lib/client";
import type { Synced } from "../state";
import { type Context, isKeptByName } from "../steps/context";
import { plainText } from "../text/encoding";
import { mergePage } from "../text/merge-page";
import { Overtaken } from "../types";
import { afterDecision, gives, isFromFile } from "./decisions";
import { likelyBase } from "./likely-base";
import { listOwnSuggestions, type OwnSuggestion } from "./own-suggestions";

/** The three texts to merge once the file has taken in its suggestions' decisions, and those suggestions. */
export async function reviewStateOf(context: Context, last: Synced, item: Item, text: string) {
  const theirs = plainText(item.body);
  const { pair } = last;
  const base = last.text ?? (await likelyBase(context, pair, item, text));
  let edited = { base, mine: text };
  const [open, decided]: [OwnSuggestion[], OwnSuggestion[]] = [[], []];
  const isUnedited = text === base && pair.suggested === undefined;
  const { own, latest, decidedUpTo } = isUnedited
    ? { own: [], latest: 0, decidedUpTo: pair.decidedUpTo }
    : await listOwnSuggestions(context, pair);
  if (own.some(({ accepted_version }) => Number(accepted_version) > item.version)) throw new Overtaken();

  // A rejected change is sent again by choice, and then stays while that is open.
  const asItIs = own.length > 0 ? mergePage({ ...edited, theirs }) : undefined;
  const isAsked = own.some((one) => one.state === "open" && asItIs !== undefined && gives(one, theirs, asItIs));
  const insists = isAsked || isKeptByName(context, pair.path);
  for (const one of own) {
    if (!isFromFile(one, last, edited)) continue;
    if (one.state === "open") open.push(one);
    else if (!insists) {
      edited = afterDecision(one, pair, edited);
      decided.push(one);
    }
  }
  return { sides: { ...edited, theirs }, open, decided, latest, decidedUpTo };
}
