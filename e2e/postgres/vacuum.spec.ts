import { randomBytes } from "node:crypto";
import { expect, test } from "../support/fixtures";

test("a run of edits to a long page gets its table vacuumed, without autovacuum", async ({ workspace }) => {
  const { client } = await workspace.serve();
  await workspace.query("alter table items set (autovacuum_enabled = false, toast.autovacuum_enabled = false)");
  let item = await client.documents.create({ title: "Long" });
  const picture = `![](data:image/png;base64,${randomBytes(300_000).toString("base64")})`;
  async function editAndCount() {
    item = await client.documents.save(item, { body: `${item.version} ${picture}` });
    const [row] = await workspace.query("select vacuum_count from pg_stat_user_tables where relname = 'items'");
    return Number(row.vacuum_count);
  }
  await expect.poll(editAndCount, { intervals: [100], timeout: 30_000 }).toBeGreaterThan(0);
});
