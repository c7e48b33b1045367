import { type NewTable, numberFrom, rebuild, run, type Source, type Upgrade } from "./rebuild";

const ofItem = "foreign key (item_key) references items (key)";
const ofUser = (column: string) => `foreign key (${column}) references users (id)`;

/** Nothing kept a user from being deleted by hand while an item or a revision named them. */
const ifUser = (column: string) => `case when earlier.${column} in (select id from users) then earlier.${column} end`;

/** The sequences may be ahead of the rows: after a restore, they are far ahead. */
async function collections(tx: Upgrade) {
  await run(
    tx,
    `create table collections (name text not null primary key, ids_after ${tx.dialect.types.integer} not null)`,
  );
  for (const name of ["documents", "articles"]) {
    const lastId =
      tx.dialect.name === "sqlite"
        ? `select seq from sqlite_sequence where name = '${name}'`
        : `select pg_sequence_last_value(pg_get_serial_sequence('${name}', 'id'))`;
    await run(tx, `insert into collections values ('${name}', ${await numberFrom(tx, lastId)})`);
  }
}

async function items(tx: Upgrade) {
  const source = (table: string, keysAfter: number): Source => ({
    table,
    label: table,
    select: (chosen) => `
      select id + ${keysAfter}, '${table}', id, version, state, change_seq, ${ifUser("owner_id")}, visibility,
        sharing_version, created_at, updated_at, updated_by, title, body
      from ${table} as earlier where ${chosen}`,
  });
  await rebuild(tx, {
    name: "items",
    // The body is last, so that SQLite reads the other columns without walking through it.
    columns: `
      key int8 not null, collection text not null, id int8 not null, version int8 not null, state text not null,
      change_seq int8 not null, owner_id text, visibility text not null, sharing_version int8 not null default 1,
      created_at text not null, updated_at text not null, updated_by text, title text not null, body text not null`,
    constraints: [
      "primary key (key)",
      "unique (collection, id)",
      "foreign key (collection) references collections (name)",
      ofUser("owner_id"),
    ],
    sources: [source("documents", 0), source("articles", await numberFrom(tx, "select max(id) from documents"))],
  });
  // State first, so that no planner takes it for a look-up by collection and id.
  await run(tx, "create index items_listing on items (state, collection, change_seq)");
}

/** A table whose rows belong to an item. `columns` follow `item_key`, and `values` fill them. */
interface ItemsTable extends Omit<NewTable, "sources"> {
  values: string;
  /** How a row finds its item. A row without one was out of everyone's reach, and is left behind. */
  join?: string;
}

const byRef = "items on items.collection = earlier.collection and items.id = earlier.item_id";

const tables: ItemsTable[] = [
  {
    name: "revisions",
    columns: `
      version int8 not null, action text not null, restored_version int8, undid int8, left_trash integer not null,
      updated_at text not null, updated_by text, author_id text, title text not null, is_delta integer not null,
      content bytes not null`,
    values: `
      earlier.version, action, restored_version, undid, left_trash, earlier.updated_at, earlier.updated_by,
      ${ifUser("author_id")}, earlier.title, is_delta, content`,
    constraints: ["primary key (item_key, version)", ofUser("author_id")],
  },
  {
    name: "shares",
    columns: "user_id text not null, access text not null",
    values: "user_id, access",
    constraints: ["primary key (item_key, user_id)", ofUser("user_id")],
  },
  {
    name: "publications",
    columns: `
      publication_version int8 not null, taken_down integer not null default 0, version int8, published_at text,
      published_by text, page_hash text, page text`,
    values: "publication_version, taken_down, earlier.version, published_at, published_by, page_hash, page",
    constraints: ["primary key (item_key)"],
    join: "items on items.collection = 'articles' and items.id = earlier.article_id",
  },
  {
    name: "presence",
    columns:
      "caller text not null, editor text not null, name text, unsaved integer not null, expires_at text not null",
    values: "caller, editor, name, unsaved, expires_at",
    constraints: ["primary key (item_key, caller, editor)"],
  },
  {
    name: "handovers",
    columns: "handed_at text not null, from_id text not null, to_id text not null, by_id text not null",
    values: "handed_at, from_id, to_id, by_id",
    constraints: ["from_id", "to_id", "by_id"].map(ofUser),
  },
  {
    name: "imports",
    columns: `
      base_version int8 not null, importer text not null, file_name text not null, file_modified int8 not null,
      imported_at text not null, digests text not null, title text not null, body text not null`,
    values: "base_version, importer, file_name, file_modified, imported_at, digests, earlier.title, earlier.body",
    constraints: ["primary key (item_key, base_version, importer, file_name)"],
  },
  {
    name: "holds",
    columns: "holder text not null, expires_at text not null",
    values: "holder, expires_at",
    constraints: ["primary key (item_key)"],
  },
  {
    name: "search_entries",
    columns: "seq int8 not null, digest text not null",
    values: "seq, digest",
    constraints: ["primary key (seq)", "unique (item_key)"],
  },
];

/** Frees the table's name. `select` gets the clause that names the old table. */
async function setAside(
  tx: Upgrade,
  name: string,
  select: (from: string, chosen: string) => string,
): Promise<Source[]> {
  const table = `earlier_${name}`;
  await run(tx, `alter table ${name} rename to ${table}`);
  return [{ table, label: name, select: (chosen) => select(`from ${table} as earlier`, chosen) }];
}

async function rekey(tx: Upgrade, { name, columns, constraints, values, join = byRef }: ItemsTable) {
  await rebuild(tx, {
    name,
    columns: `item_key int8 not null, ${columns}`,
    constraints: [...constraints, ofItem],
    sources: await setAside(
      tx,
      name,
      (from, chosen) => `select items.key, ${values} ${from} join ${join} where ${chosen}`,
    ),
  });
}

/** Every change stays, since a cursor may point at it. The one that marks a restore belongs to no item. */
async function changes(tx: Upgrade) {
  await rebuild(tx, {
    name: "changes",
    columns: "seq int8 not null, item_key int8, version int8 not null, deleted integer not null",
    constraints: ["primary key (seq)", ofItem],
    sources: await setAside(
      tx,
      "changes",
      (from, chosen) => `select seq, items.key, earlier.version, deleted ${from} left join ${byRef} where ${chosen}`,
    ),
  });
}

/** Documents and articles become one table of items, whose key the other tables refer to. */
export async function oneItemsTable(tx: Upgrade) {
  if (tx.dialect.name === "postgres") {
    // All at the start, since a server that still runs could otherwise deadlock with this when most is done.
    const names = ["documents", "articles", "changes", "links", ...tables.map(({ name }) => name)];
    await run(tx, `lock table ${names.join(", ")}`);
  }
  await collections(tx);
  await items(tx);
  for (const table of tables) await rekey(tx, table);
  await changes(tx);
  await run(tx, "create index handovers_item on handovers (item_key)");
  await run(tx, "alter table links rename to invitations");
}
