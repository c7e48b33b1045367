import { createClient } from "@/lib/client";
import { review } from "../../conflicts/review";
import { EditorSession } from "../session";

export const problem = (status, extra = {}) =>
  Response.json(
    { type: "/problems/test", title: "Test", status, detail: `Refused with ${status}.`, ...extra },
    { status },
  );

/** Item 1 behind the contract's rules, in memory, so that a test decides when each request and answer arrives. */
export class FakeServer {
  versions = [];
  copies = [];
  deleted = false;
  answers = new Map();

  constructor(text) {
    this.write(text);
  }

  get item() {
    return this.versions.at(-1);
  }

  write(changes, by = null) {
    const version = this.versions.length + 1;
    const { title = this.item.title, body = this.item.body, path = this.item?.path ?? "Plan.md" } = changes;
    const at = new Date().toISOString();
    this.versions.push({ id: 1, title, body, path, version, etag: `"v${version}"`, updated_at: at, updated_by: by });
    return this.item;
  }

  trash() {
    this.deleted = true;
    return this.write({});
  }

  handle(url, { method, headers, body }, by = null) {
    if (method === "GET") return this.deleted ? problem(404) : Response.json(this.item);
    const key = headers["idempotency-key"];
    const request = JSON.stringify([url, headers["if-match"], body]);
    const known = this.answers.get(key);
    if (known) return known.request === request ? Response.json(known.answer) : problem(422);
    const succeed = (answer) => {
      this.answers.set(key, { request, answer });
      return Response.json(answer);
    };

    const json = JSON.parse(body ?? "{}");
    if (!url.includes("/1")) return succeed({ ...this.item, ...json, id: this.copies.push(json) + 1, version: 1 });
    const isCurrent = method === "PATCH" ? json.version === this.item.version : headers["if-match"] === this.item.etag;
    if (!isCurrent) {
      const stale = { current_version: this.item.version, current: this.item, deleted: this.deleted };
      return problem(method === "PATCH" ? 409 : 412, stale);
    }
    if (url.endsWith("/restore")) this.deleted = false;
    if (this.deleted) return problem(404);
    if (method !== "DELETE") return succeed(this.write(json, by));
    this.trash();
    return succeed({ deleted: true });
  }
}

/** Stores the head only when told that it changed, as the browser's store does. */
export function memorySlot() {
  const slot = {
    draft: undefined,
    async write({ head, text }, changed) {
      slot.draft = structuredClone({ head: changed.head ? head : slot.draft.head, text });
    },
    async remove() {
      slot.draft = undefined;
    },
  };
  return slot;
}

/** A page that has closed changes its slot no more. */
export const slotWhile = (isOpen, slot) => ({
  draft: slot.draft,
  write: async (...values) => isOpen() && slot.write(...values),
  remove: async () => isOpen() && slot.remove(),
});

export function openSession({
  fetch,
  item,
  slot,
  collection = "documents",
  reviewer = async (sides) => review(sides),
  wasRestoredSince = async () => false,
  isTyping = () => false,
  mergesWithoutAsking = () => false,
  connect = undefined,
}) {
  const api = createClient({ resends: 0, fetch })[collection];
  const dependencies = { api, slot, review: reviewer, wasRestoredSince, isTyping, mergesWithoutAsking, connect };
  return new EditorSession(dependencies, slot.draft?.head.base ?? item, slot.draft);
}
