import type { InboxKind } from "@/lib/contract/inbox";
import { webhookEvents } from "@/lib/contract/webhook-events";
import { allOf } from "@/lib/history/authors";
import type { Payload } from "./payload";

// Slack, Mattermost and Discord all take `text`, but share no switch that turns mentions and links off, nor a way to
// escape. So people's words go in code spans, and what any of them still acts on in there is taken apart.

const lookalikes: Record<string, string> = { "<": "‹", ">": "›", "`": "ˋ", "\\": "∖" };
const zeroWidthSpace = "\u200b";
const mostNames = 5;

/** The lengths keep a whole message within Discord's 2,000 characters. */
function quoted(text: string, length = 160): string {
  const inert = text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim()
    .replace(/[<>`\\]/g, (character) => lookalikes[character] as string)
    // These start a mention, a channel or an entity, or hold a link together.
    .replace(/[@#&:.。\]](?=\S)/g, `$&${zeroWidthSpace}`);
  const short = inert.length > length ? `${inert.slice(0, length).replace(/\p{Surrogate}$/u, "")}…` : inert;
  return `\`${short || "…"}\``;
}

function listed(people: string[], most: number): string {
  const named = people.slice(0, most).map((name) => quoted(name, 40));
  return allOf(people.length > most ? [...named, `${people.length - most} more`] : named);
}

const via = (tokenName: string | null) => (tokenName ? ` via ${quoted(tokenName, 40)}` : "");

/** The words between a deed's verb and the title. */
function objectOf({ type, data: { suggestion, notified = [] } }: Payload, names: number): string {
  const told = (kind: InboxKind) => {
    const people = notified.filter((person) => person.kind === kind).map(({ name }) => name);
    return listed(people, names) || "someone";
  };
  if (type === "comment.mentioned") return `${told("mention")} in `;
  if (type === "review.requested") return `${told("review-request")} to review `;
  if (type !== "suggestion.accepted" && type !== "suggestion.rejected") return "";
  return `${suggestion?.partly ? "part of " : ""}${suggestionBy(suggestion)} for `;
}

const suggestionBy = (suggestion: Payload["data"]["suggestion"]) =>
  suggestion?.author ? `a suggestion by ${quoted(suggestion.author, 40)}${via(suggestion.token_name)}` : "a suggestion";

function deedOf(payload: Payload, names = mostNames): string {
  const { type, data } = payload;
  const who = listed(data.typists.length > 0 ? data.typists : data.author ? [data.author] : [], names) || "Someone";
  const title = quoted(data.title, names === mostNames ? undefined : 80);
  const credit = type === "item.edited" && data.suggestion ? `, accepting ${suggestionBy(data.suggestion)},` : "";
  return `${who}${via(data.token_name)}${credit} ${webhookEvents[type].verb} ${objectOf(payload, names)}${title}`;
}

function placeOf({ type, data: { path, previous_path } }: Payload): string {
  if (!previous_path) return `at ${quoted(path)}`;
  const [now, before] = [quoted(path), quoted(previous_path)];
  return type === "item.moved" ? `from ${before} to ${now}` : `at ${now}, which was ${before}`;
}

export function chatText(payload: Payload): string {
  const { comment, message, url } = payload.data;
  const words = comment?.text ?? message;
  return [`${deedOf(payload)} ${placeOf(payload)}`, words && quoted(words, 500), url].filter(Boolean).join("\n");
}

/** One message for many changes, which names the first few. */
export function chatSummary(first: Payload[], count: number, origin: string): string {
  const lines = first.map((payload) => `• ${deedOf(payload, 1)}`);
  return [`${count.toLocaleString("en")} changes, starting with:`, ...lines, origin].join("\n");
}

export const chatTest = (origin: string) => `This is a test from Keepboth.\n${origin}`;
