import type { Change, Client } from "../../lib/client";
import { bothCollections } from "../support/expectations";
import { digestOf, type Workload, wordsIn } from "./workload";

export interface Violation {
  kind: "lost" | "duplicated" | "refused-yet-written" | "invented" | "gap" | "writers" | "history" | "feed";
  detail: string;
}

function byPath<Entry>(entries: Entry[], pathOf: (entry: Entry) => string) {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (!groups.has(pathOf(entry))) groups.set(pathOf(entry), []);
    groups.get(pathOf(entry)).push(entry);
  }
  return groups;
}

export async function readFeed(client: Client) {
  const changes: Change[] = [];
  for (let cursor: string; ; ) {
    const { items, next } = await client.changes({ cursor, limit: 200 });
    if (items.length === 0) return changes;
    changes.push(...items);
    cursor = next;
  }
}

function* checkWords(body: string, attempts: Workload["attempts"]) {
  const counts = byPath(wordsIn(body), (word) => word);
  for (const { word, outcome } of attempts) {
    const count = counts.get(word)?.length ?? 0;
    counts.delete(word);
    if (outcome === "acknowledged" && count === 0) yield { kind: "lost", detail: word };
    if (outcome === "refused" && count > 0) yield { kind: "refused-yet-written", detail: word };
    if (count > 1) yield { kind: "duplicated", detail: word };
  }
  for (const word of counts.keys()) yield { kind: "invented", detail: word };
}

/** `bodies[n]` is the text of version n + 1. */
function* checkHistory(bodies: string[], attempts: Workload["attempts"], sightings: Workload["sightings"]) {
  const writers = bodies.map((body, index) => {
    const before = new Set(wordsIn(bodies[index - 1] ?? ""));
    return wordsIn(body).filter((word) => !before.has(word));
  });
  for (const [index, added] of writers.entries()) {
    if (index > 0 && (added.length !== 1 || wordsIn(bodies[index]).length !== index)) {
      yield { kind: "writers", detail: `version ${index + 1} is not the one before it plus one word` };
    }
  }
  for (const { word, version } of attempts) {
    if (version && writers[version - 1]?.[0] !== word) {
      yield { kind: "writers", detail: `version ${version} was acknowledged to ${word}` };
    }
  }
  const digests = bodies.map(digestOf);
  for (const { version, digest } of sightings) {
    if (digests[version - 1] !== digest) yield { kind: "history", detail: `version ${version} once read otherwise` };
  }
}

const countsUpTo = (versions: number[], last: number) =>
  versions.length === last && versions.every((version, index) => version === index + 1);

/** Reads the whole workspace back through the API, and holds it against what the clients were told. */
export async function check(client: Client, workload: Workload, feed: Change[]): Promise<Violation[]> {
  const attempts = byPath(workload.attempts, ({ path }) => path);
  const sightings = byPath(workload.sightings, ({ path }) => path);
  const changes = byPath(feed, ({ collection, id }) => `/${collection}/${id}`);
  const unaccounted = new Set([...sightings.keys(), ...changes.keys()]);
  const violations = [];
  for (const collection of bothCollections) {
    const items = client[collection];
    for await (const { id } of items.list({ limit: 200 })) {
      const path = `/${collection}/${id}`;
      const item = await items.get(id);
      const versions: number[] = [];
      for await (const { version } of items.versions(id, { limit: 200 })) versions.unshift(version);
      const bodies = await Promise.all(versions.map(async (version) => (await items.version(id, version)).body));
      const found = [
        ...checkWords(item.body, attempts.get(path) ?? []),
        ...checkHistory(bodies, attempts.get(path) ?? [], sightings.get(path) ?? []),
      ];
      const announced = (changes.get(path) ?? []).map(({ version }) => version);
      if (!countsUpTo(versions, item.version)) found.push({ kind: "gap", detail: `versions ${versions}` });
      if (!countsUpTo(announced, item.version)) found.push({ kind: "feed", detail: `versions ${announced}` });
      if (bodies.at(-1) !== item.body) found.push({ kind: "history", detail: "the last version is not the item" });
      violations.push(...found.map(({ kind, detail }) => ({ kind, detail: `${path}: ${detail}` })));
      unaccounted.delete(path);
    }
  }
  return [...violations, ...[...unaccounted].map((path) => ({ kind: "lost", detail: `${path} is gone` }))];
}
