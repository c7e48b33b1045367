import type { ChangeAction } from "./feed";

interface EventKind {
  /** For Settings and the log. */
  label: string;
  /** For a chat: "Ada edited Plan". */
  verb: string;
  /** The changes that give it. */
  actions: readonly ChangeAction[];
}

/** Every event that a webhook can ask for. The API, Settings, the queue and the chat form all follow from this. */
export const webhookEvents = {
  "item.created": { label: "Created", verb: "created", actions: ["created"] },
  "item.edited": { label: "Edited", verb: "edited", actions: ["edited", "merged"] },
  // Any save can move an item.
  "item.moved": { label: "Moved", verb: "moved", actions: [] },
  "item.trashed": { label: "Deleted", verb: "deleted", actions: ["trashed"] },
  "item.restored": { label: "Restored", verb: "restored", actions: ["restored"] },
  "article.published": { label: "Published", verb: "published", actions: ["published"] },
  "article.withdrawn": { label: "Withdrawn", verb: "withdrew", actions: ["withdrawn"] },
} as const satisfies Record<string, EventKind>;

export type WebhookEvent = keyof typeof webhookEvents;

export const webhookEventNames = Object.keys(webhookEvents) as WebhookEvent[];

export const eventOf = (action: ChangeAction) =>
  webhookEventNames.find((name) => (webhookEvents[name] as EventKind).actions.includes(action));

/** What the test button sends, whatever a webhook asks for. */
export const testEvent = "webhook.test";
