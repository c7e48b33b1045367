import { sql } from "kysely";
import type { Tx } from "../dialect";

/**
 * It runs only once all of its input has arrived, and each statement in it sees what the lock's last holder committed.
 * Rows come whole, so a new column needs no new function. `bytes` holds each save's body and then its revision's content.
 */
const commitSaves = `
  create function commit_saves(write_lock bigint, saves json, bytes bytea) returns setof boolean
  language plpgsql as $$
  declare
    save record;
    revision revisions;
    change changes;
    receipt receipts;
    next_seq bigint;
  begin
    perform pg_advisory_xact_lock(write_lock);
    select coalesce(max(seq), 0) + 1 into next_seq from changes;
    for save in select * from json_to_recordset(saves) as (
      base_version bigint, sharing_version bigint, start integer, body_bytes integer, content_bytes integer,
      revision revisions, change changes, receipt receipts)
    loop
      revision := save.revision;
      change := save.change;
      receipt := save.receipt;
      update items set
        version = version + 1, change_seq = next_seq, updated_at = revision.updated_at, updated_by = revision.updated_by,
        body = convert_from(substr(bytes, save.start + 1, save.body_bytes), 'UTF8')
      where key = revision.item_key and version = save.base_version and sharing_version = save.sharing_version
        and not exists (select from live_items where item_key = revision.item_key and is_on = 1)
        and not exists (select from holds where item_key = revision.item_key and expires_at > revision.updated_at)
        and not exists (
          select from receipts as taken
          where taken.caller = receipt.caller and taken.key = receipt.key and taken.expires_at > revision.updated_at);
      return next found;
      continue when not found;

      revision.seq := next_seq;
      revision.content := substr(bytes, save.start + save.body_bytes + 1, save.content_bytes);
      insert into revisions values (revision.*);
      change.seq := next_seq;
      insert into changes values (change.*);
      if receipt.key is not null then
        delete from receipts where caller = receipt.caller and key = receipt.key;
        insert into receipts values (receipt.*);
      end if;
      next_seq := next_seq + 1;
    end loop;
  end $$`;

/** Lets PostgreSQL lock, guard, number and commit a group of saves with no round trip in between. */
export async function saves(tx: Tx) {
  if (tx.dialect.name === "postgres") await sql.raw(commitSaves).execute(tx.sql);
}
