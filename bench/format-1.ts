import { sql } from "kysely";
import { createDelta } from "@/db/delta";
import { type Db, type Tx, transact } from "@/db/dialect";
import { migrations } from "@/db/migrations";
import { run } from "@/db/migrations/rebuild";
import { entryOf } from "@/lib/search/entry";
import { itemMaker, seeded, vocabulary } from "./prose";

/** This many different items are made here, and the database repeats them. */
const patterns = 1000;

const releasedMigrations = 4;
const time = "2026-01-01T00:00:00.000Z";
const person = "5f0c1a52-7a0e-4b8e-9c55-0d6f6b1f3a10";

/** Half the items have up to five versions and one in a hundred has 200, which makes about ten each. */
const versionsOf = (pattern: number) => (pattern % 100 === 0 ? 200 : Math.ceil(26 ** ((pattern % 100) / 100)));

async function insertPatterns(tx: Tx) {
  const [makeItem, random] = [itemMaker(), seeded(1)];
  const word = () => vocabulary[Math.floor(random() * 5000)];
  await run(tx, "create temp table texts (pattern integer, versions integer, title text, body text, terms text)");
  await run(
    tx,
    `create temp table edits (pattern integer, version integer, is_delta integer, content ${tx.dialect.types.bytes})`,
  );
  for (let pattern = 0; pattern < patterns; pattern++) {
    let { title, body } = makeItem();
    const edits = [sql`(${pattern}, 1, 0, ${Buffer.from(body)})`];
    for (let version = 2; version <= versionsOf(pattern); version++) {
      const [before, at] = [Buffer.from(body), Math.floor(random() * body.length)];
      body = `${body.slice(0, at)} ${Array.from({ length: 6 }, word).join(" ")} ${body.slice(at + 40)}`;
      const isWhole = version % 32 === 1;
      const content = isWhole ? Buffer.from(body) : createDelta(before, Buffer.from(body));
      edits.push(sql`(${pattern}, ${version}, ${Number(!isWhole)}, ${content})`);
    }
    const terms = entryOf({ title, path: title, body }).terms.replace(/ [+#]\S+/g, "");
    await sql`insert into texts values (${pattern}, ${edits.length}, ${title}, ${body}, ${terms})`.execute(tx.sql);
    await sql`insert into edits values ${sql.join(edits)}`.execute(tx.sql);
  }
}

/** One item in five is an article, and one in ten is private and shared. Saves to different items are interleaved. */
const statements = (copies: number) => [
  `insert into users (id, "createdAt", "updatedAt", name, email, role)
    values ('${person}', '${time}', '${time}', 'Writer', 'writer@example.com', 'admin')`,
  `create temp table things as
    with recursive copies (n) as (select 0 union all select n + 1 from copies where n + 1 < ${copies}),
      typed as (select n, pattern, versions, case pattern % 5 when 1 then 'articles' else 'documents' end as collection
        from copies cross join texts)
    select collection, row_number() over (partition by collection order by n, pattern) as id, pattern, versions from typed`,
  `create temp table saves as
    select row_number() over (order by version, id, collection) as seq, collection, id, pattern, version, versions
    from things join edits using (pattern)`,
  ...["documents", "articles"].map(
    (collection) => `
      insert into ${collection} (id, version, change_seq, owner_id, visibility, created_at, updated_at, updated_by, title, body)
      select id, version, seq, '${person}', case pattern % 10 when 3 then 'private' else 'team' end, '${time}', '${time}',
        'Writer', title, body
      from saves join texts using (pattern) where collection = '${collection}' and version = saves.versions order by id`,
  ),
  `insert into revisions
    select collection, id, version, case version when 1 then 'created' else 'edited' end, '${time}', 'Writer', '${person}',
      title, is_delta, content
    from saves join edits using (pattern, version) join texts using (pattern) order by seq`,
  "insert into changes select collection, id, seq, version, 0 from saves order by seq",
  `insert into shares select 'documents', id, '${person}', 'view' from documents where visibility = 'private'`,
  `insert into publications select id, 1, version, '${time}', 'Writer', 'hash', body from articles where id % 2 = 0`,
  `insert into search_entries select collection, id, seq, '${"0".repeat(43)}' from saves where version = versions`,
  "update search_progress set seq = (select max(seq) from changes)",
];

const searchTerms = `
  insert into search_terms (rowid, terms)
  select seq, terms from saves join texts using (pattern) where version = saves.versions order by seq`;

/** Fills an empty database as format 1 would have, with histories, changes, shares, pages and a search index. */
export const seedFormat1 = (db: Db, items: number) =>
  transact(db, async (tx) => {
    await run(tx, "create table migrations (name text primary key, applied_at text not null)");
    for (const [name, apply] of Object.entries(migrations).slice(0, releasedMigrations)) {
      await apply({ ...tx, report() {} });
      await run(tx, `insert into migrations values ('${name}', '${time}')`);
    }
    await insertPatterns(tx);
    for (const statement of statements(Math.ceil(items / patterns))) await run(tx, statement);
    // No migration reads the terms, but the backup that comes first on SQLite copies and checks them.
    await run(tx, tx.dialect.name === "sqlite" ? searchTerms : "analyze");
  });
