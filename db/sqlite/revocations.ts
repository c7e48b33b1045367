import type { Role } from "@/lib/contract/accounts";
import { type ItemRef, pathOf } from "@/lib/contract/collections";
import type { Grant } from "@/lib/contract/sharing";
import type { Tx } from "../dialect";
import { makePathsPrivate } from "../paths/owners";
import { listReaders, recordAccessChanges } from "../queries/access-changes";
import { lastChangeSeq } from "../queries/changes";
import { keyOf } from "../queries/item-key";
import { clearPublication } from "../queries/publications";
import { listShares, replaceShares, updateVisibility } from "../queries/sharing";
import { revokeWebhooks } from "../webhooks/restoring";
import { reading } from "./copy";
import { findDamage } from "./damage";
import { viewAsCurrent } from "./format-1";

/** Items go by their public names here, since two copies that were migrated apart give them different keys. */
type Share = ItemRef & { user_id: string; access: Grant };

/** Who may do what in the database that a restore replaces. Undefined if it cannot be read. */
export function readAccess(file: string) {
  try {
    if (findDamage(file)) return undefined;
    return reading(file, (database) => {
      const rows = <Row>(query: string) => database.prepare<[], Row>(query).all();
      const values = <Value>(query: string) => database.prepare<[], Value>(query).pluck().all();
      viewAsCurrent(database);
      const hasWebhooks = values("select 1 from sqlite_schema where name = 'webhooks'").length > 0;
      const webhooks = hasWebhooks ? rows<{ id: string; version: number }>("select id, version from webhooks") : [];
      return {
        workspace: values<string>("select id from workspace")[0],
        lastChange: values<number>("select max(seq) from changes")[0] ?? 0,
        tokens: new Set(values<string>("select id from tokens")),
        webhooks: new Map(webhooks.map(({ id, version }) => [id, version])),
        people: rows<{ id: string; role: Role; active: number; password: string }>(
          `select users.id, role, active, password from users join accounts on "userId" = users.id`,
        ),
        privateItems: rows<ItemRef>("select collection, id from items where visibility = 'private'"),
        shares: rows<Share>("select collection, id, user_id, access from shares join items on key = item_key"),
        withdrawn: values<number>(
          "select id from publications join items on key = item_key where publications.version is null",
        ),
      };
    });
  } catch {
    return undefined;
  }
}

export type Access = NonNullable<ReturnType<typeof readAccess>>;

async function revokeTokens(tx: Tx, { tokens }: Access) {
  const revoked = (await tx.sql.selectFrom("tokens").select("id").execute()).filter(({ id }) => !tokens.has(id));
  for (const { id } of revoked) await tx.sql.deleteFrom("tokens").where("id", "=", id).execute();
  return revoked.length;
}

const rolesAbove: Record<Role, Role[]> = { admin: [], editor: ["admin"], viewer: ["admin", "editor"] };

async function restrictPeople(tx: Tx, { people }: Access) {
  let count = 0;
  for (const { id, role, active, password } of people) {
    const user = tx.sql.updateTable("users").where("id", "=", id);
    const account = tx.sql.updateTable("accounts").where("userId", "=", id);
    const results = [
      await account.set({ password }).where("password", "<>", password).executeTakeFirst(),
      await user.set({ role }).where("role", "in", rolesAbove[role]).executeTakeFirst(),
      active
        ? undefined
        : await user
            .set({ active: 0, deactivated_at: new Date().toISOString() })
            .where("active", "=", 1)
            .executeTakeFirst(),
    ];
    if (results.some((result) => result?.numUpdatedRows)) count++;
  }
  return count;
}

async function restrictItems(tx: Tx, { privateItems, shares }: Access) {
  const people = new Set((await tx.sql.selectFrom("users").select("id").execute()).map(({ id }) => id));
  const later = new Map<string, Share[]>();
  for (const share of shares) later.set(pathOf(share), [...(later.get(pathOf(share)) ?? []), share]);
  const earlierReaders = new Map<number, string[]>();
  for (const ref of privateItems) {
    const item = await tx.sql
      .selectFrom("items")
      .select(["key", "visibility", "owner_id", "sharing_version"])
      .where("key", "=", keyOf(ref))
      .executeTakeFirst();
    if (!item) continue;
    const before = new Map((await listShares(tx, item.key)).map(({ id, access }) => [id, access]));
    const after: typeof before = new Map();
    for (const { user_id, access } of later.get(pathOf(ref)) ?? []) {
      const had = item.visibility === "team" && people.has(user_id) ? "edit" : before.get(user_id);
      if (had) after.set(user_id, had === "edit" ? access : had);
    }
    if (item.visibility === "private" && [...before].every(([id, access]) => after.get(id) === access)) continue;
    earlierReaders.set(item.key, await listReaders(tx, item.key));
    await updateVisibility(tx, item, "private");
    await makePathsPrivate(tx, item);
    await replaceShares(tx, item.key, after);
  }
  return earlierReaders;
}

/** Call it once the counters have jumped: a caller's cursor is past any change from before that. */
export async function recordLosses(tx: Tx, { earlierReaders }: Revocations) {
  for (const [key, readers] of earlierReaders) {
    const item = tx.sql.selectFrom("items").select(["change_seq", "state"]).where("key", "=", key);
    const { change_seq, state } = await item.executeTakeFirstOrThrow();
    if (state !== "erased") await recordAccessChanges(tx, change_seq, key, readers);
  }
}

async function withdrawPages(tx: Tx, { withdrawn }: Access) {
  let count = 0;
  for (const id of withdrawn) if (await clearPublication(tx, id)) count++;
  return count;
}

/** Another workspace, or an earlier state of this one, knows nothing of what was revoked after the backup. */
export async function isLaterThan(backup: Tx, access: Access) {
  const { id } = await backup.sql.selectFrom("workspace").select("id").executeTakeFirstOrThrow();
  return access.workspace === id && access.lastChange >= (await lastChangeSeq(backup));
}

/** Takes from a backup the access that was taken away after it, and grants none. Returns how much that was. */
export async function repeatRevocations(tx: Tx, later: Access) {
  const earlierReaders = await restrictItems(tx, later);
  const counts = {
    tokens: await revokeTokens(tx, later),
    people: await restrictPeople(tx, later),
    webhooks: await revokeWebhooks(tx, later.webhooks),
    items: earlierReaders.size,
    pages: await withdrawPages(tx, later),
  };
  const people = await tx.sql.selectFrom("users").select(["role", "active"]).execute();
  return {
    ...counts,
    earlierReaders,
    needsAdmin: people.length > 0 && !people.some(({ role, active }) => role === "admin" && active),
  };
}

export type Revocations = Awaited<ReturnType<typeof repeatRevocations>>;
