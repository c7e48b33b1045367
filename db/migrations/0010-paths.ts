import { nameFromTitle, numberedPath, pathKey } from "@/lib/paths";
import type { Tx } from "../dialect";
import { scopeOf, teamScope } from "../paths/scope";
import { tenureOf } from "../paths/tenures";
import { run, type Upgrade } from "./rebuild";

const rowsInStep = 1000;

async function createTable(tx: Tx) {
  const { integer } = tx.dialect.types;
  // Ranges and order must go by bytes, as they do in SQLite.
  const key = tx.dialect.name === "postgres" ? 'text collate "C"' : "text";
  await run(
    tx,
    `create table paths (
      item_key ${integer} references items (key), file_key ${integer} references files (key),
      since_seq ${integer} not null, until_seq ${integer}, since_version ${integer} not null,
      scope ${key} not null, is_named integer not null, is_unique integer,
      path ${key} not null, path_key ${key} not null, folder_key ${key} not null, name_key ${key} not null,
      folder_order ${key} not null, name_order ${key} not null, series_key ${key}, number ${integer},
      check ((item_key is null) <> (file_key is null)))`,
  );
}

/** Gives out names in memory. The team's must all be given before the first private one. */
function namer() {
  const taken = new Set<string>();
  const lastNumbers = new Map<string, number>();
  return (scope: string, plain: string) => {
    const keyIn = (scope: string, path: string) => `${scope}/${pathKey(path)}`;
    const isTaken = (path: string) => taken.has(keyIn(teamScope, path)) || taken.has(keyIn(scope, path));
    let path = plain;
    let number = lastNumbers.get(keyIn(scope, plain)) ?? lastNumbers.get(keyIn(teamScope, plain)) ?? 1;
    while (isTaken(path)) path = numberedPath(plain, ++number);
    taken.add(keyIn(scope, path));
    if (path === plain) return { path };
    lastNumbers.set(keyIn(scope, plain), number);
    return { path, numbered: { path: plain, number } };
  };
}

async function nameItems(tx: Upgrade) {
  const items = await tx.sql
    .selectFrom("items")
    .select(["key", "title", "state", "visibility", "owner_id"])
    .where("state", "<>", "erased")
    .orderBy("visibility", "desc")
    .orderBy("created_at")
    .orderBy("key")
    .execute();
  const freeName = namer();
  for (let done = 0; done < items.length; done += rowsInStep) {
    if (done % (20 * rowsInStep) === 0) tx.report(`Naming items: ${Math.floor((done / items.length) * 100)}%`);
    const rows = items.slice(done, done + rowsInStep).map((item) => {
      const [scope, path, isLive] = [scopeOf(item), nameFromTitle(item.title), item.state === "live"];
      const placement = { scope, isNamed: false, isUnique: true, ...(isLive ? freeName(scope, path) : { path }) };
      return { ...tenureOf({ item_key: item.key }, placement, 0), until_seq: isLive ? null : 0 };
    });
    await tx.sql.insertInto("paths").values(rows).execute();
  }
  return items.length;
}

/** Items and files have paths. Each item gets one from its title, as if it had always had it. */
export async function paths(tx: Upgrade) {
  await createTable(tx);
  const count = await nameItems(tx);
  for (const index of [
    "index paths_item on paths (item_key, since_version, since_seq) where item_key is not null",
    "index paths_file on paths (file_key, since_seq) where file_key is not null",
    "unique index paths_current on paths (path_key, scope, is_unique) where until_seq is null",
    "index paths_tree on paths (scope, folder_order, name_order) where until_seq is null",
    "index paths_series on paths (series_key, scope, number) where until_seq is null and series_key is not null",
    "index shares_user on shares (user_id)",
  ]) {
    await run(tx, `create ${index}`);
  }
  // Told that a table is nearly empty, the planner would keep scanning it while an import fills it.
  if (tx.dialect.name === "postgres" && count >= 5 * rowsInStep) await run(tx, "analyze paths");
}
