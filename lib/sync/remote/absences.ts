import { ApiError, type Client } from "@/lib/client";
import { inParallel } from "../in-parallel";
import type { Settings } from "../state";
import { type Absence, isPage, itemOf, type Pair, type Ref, type Remote, refOf } from "../types";
import { hashesSince, lastVersionUpTo, unlessMissing } from "./history";
import { changesSince } from "./listing";

async function findPage(client: Client, pair: Pair): Promise<Remote | Absence | undefined> {
  const { collection, id } = itemOf(pair);
  const [latest] = (await unlessMissing(client[collection].versions(id, { limit: 1 }).page()))?.items ?? [];
  if (!latest) return undefined;
  const item = await unlessMissing(client[collection].get(id));
  if (item) {
    const { visibility } = await client[collection].sharing(id);
    return { ref: pair.ref, path: item.path, version: String(item.version), isPrivate: visibility === "private" };
  }
  const reached = Number(pair.merged ?? pair.version);
  const isInHistory = (await lastVersionUpTo(client, pair, reached))?.version === reached;
  return isInHistory ? "trashed" : "trashed-in-backup";
}

/** A file's versions outlast its deletion, but not its erasure or a backup from before them. */
const findFile = async (client: Client, pair: Pair) =>
  (await hashesSince(client, pair, pair.remotePath)) && ("deleted" as const);

/** The feed tells of what was erased or taken from this person, and of a restore, which drops things without a word. */
async function explainByFeed(client: Client, cursor: string | undefined): Promise<(pair: Pair) => Absence> {
  const changes = await (cursor === undefined ? undefined : changesSince(client, cursor))?.catch((error) => {
    if (error instanceof ApiError && error.status === 400) return undefined;
    throw error;
  });
  const { items = [], files = [] } = changes ?? {};
  const withdrawn = new Set<string>([
    ...items.filter(({ action, access }) => action === "erased" || access === "lost").map(refOf),
    ...files.filter(({ action }) => action === "erased").map(({ id }) => `files/${id}`),
  ]);
  const wasRestored = [...items, ...files].some(({ action }) => action === "recovered");
  return ({ ref }) => (withdrawn.has(ref) ? "withdrawn" : wasRestored ? "not-in-backup" : "unexplained");
}

/** Asks after each pair that the listing lacks. One that has only moved is added to `remotes`. */
export async function explainAbsences(client: Client, settings: Settings, pairs: Pair[], remotes: Map<Ref, Remote>) {
  const absences = new Map<Ref, Absence>();
  const unknown: Pair[] = [];
  const missing = pairs.filter(({ ref }) => !remotes.has(ref));
  await inParallel(missing, async (pair) => {
    const found = isPage(pair) ? await findPage(client, pair) : await findFile(client, pair);
    if (found === undefined) unknown.push(pair);
    else if (typeof found === "string") absences.set(pair.ref, found);
    else remotes.set(pair.ref, found);
  });
  if (unknown.length === 0) return absences;
  const explain = await explainByFeed(client, settings.cursor);
  for (const pair of unknown) absences.set(pair.ref, explain(pair));
  return absences;
}
