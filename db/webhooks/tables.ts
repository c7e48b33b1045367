import type { Generated } from "kysely";
import type { Delivery, Webhook } from "@/lib/contract/webhooks";

export interface WebhookTable extends Pick<Webhook, "id" | "url" | "folder" | "format" | "created_at" | "created_by"> {
  version: number;
  /** JSON: a list of names. */
  events: string;
  active: 0 | 1;
  secret: string;
  /** Where its admin reached the workspace, for links when there is no PUBLIC_URL. */
  origin: string;
  /** It hears only of later changes. */
  since_seq: number;
  failures: Generated<number>;
  /** Nothing is sent before this, to spare the receiver. */
  resting_until: string | null;
  /** One server is sending to it, and no other may until then. */
  claimed_until: string | null;
}

/** Holds no title, path or message. They are read from the change's version, so erasing leaves none here. */
export interface DeliveryTable extends Pick<Delivery, "id" | "event" | "state" | "attempts" | "status" | "error"> {
  webhook_id: string;
  /** Counts within its webhook. */
  number: number;
  /** These three are null for a test. The changes differ where a sitting's are sent as one. */
  item_key: number | null;
  first_seq: number | null;
  seq: number | null;
  /** Set for as long as later versions of that sitting join this delivery. */
  sitting: number | null;
  /** JSON: a list of names. */
  typists: string | null;
  created_at: string;
  /** It has one of these two. */
  due_at: string | null;
  finished_at: string | null;
}
