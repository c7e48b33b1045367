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

function deedOf({ type, data: { author, typists, token_name, title } }: Payload, names = mostNames): string {
  const people = typists.length > 0 ? typists : author ? [author] : [];
  const named = people.slice(0, names).map((name) => quoted(name, 40));
  const who = allOf(people.length > names ? [...named, `${people.length - names} more`] : named) || "Someone";
  return `${who}${token_name ? ` via ${quoted(token_name, 40)}` : ""} ${webhookEvents[type].verb} ${quoted(title)}`;
}

function placeOf({ type, data: { path, previous_path } }: Payload): string {
  if (!previous_path) return `at ${quoted(path)}`;
  const [now, before] = [quoted(path), quoted(previous_path)];
  return type === "item.moved" ? `from ${before} to ${now}` : `at ${now}, which was ${before}`;
}

export function chatText(payload: Payload): string {
  const { message, url } = payload.data;
  return [`${deedOf(payload)} ${placeOf(payload)}`, message && quoted(message, 500), url].filter(Boolean).join("\n");
}

/** One message for many changes, which names the first few. */
export function chatSummary(first: Payload[], count: number, origin: string): string {
  const lines = first.map((payload) => `• ${deedOf(payload, 1)}`);
  return [`${count.toLocaleString("en")} changes, starting with:`, ...lines, origin].join("\n");
}

export const chatTest = (origin: string) => `This is a test from Keepboth.\n${origin}`;
