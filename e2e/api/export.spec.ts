import { randomBytes, randomUUID } from "node:crypto";
import { strFromU8, unzipSync } from "fflate";
import { createClient } from "../../lib/client";
import { importFiles } from "../../lib/transfer/import";
import { folderSource } from "../../lib/transfer/testing/samples";
import { exportedIn } from "../support/files";
import { expect, test } from "../support/fixtures";

for (const collection of ["documents", "articles"] as const) {
  test(`one of the ${collection} exports as Markdown, until it is in the trash @next`, async ({ api, client }) => {
    const fields = { title: 'Café "100%"\r\nX-Evil: 1/2', body: "a\r\nb" };
    const item = await client[collection].create({ ...fields, path: `${randomUUID()}/Café "100%"` });
    const { workspace } = await client.accounts.session();
    const path = `/${collection}/${item.id}/export`;
    const { headers, text } = await api.get(path);
    const dates = `keepboth_created: ${item.created_at}\nkeepboth_updated: ${item.updated_at}`;
    expect(text).toBe(
      `---\ntitle: ${JSON.stringify(item.title)}\nworkspace: ${workspace}\ncollection: ${collection}\nid: ${item.id}\nversion: 1\n${dates}\n---\na\r\nb`,
    );
    expect(await client[collection].export(item.id)).toBe(text);
    expect(headers["content-type"]).toBe("text/markdown; charset=utf-8");
    expect(headers["content-disposition"]).toBe(
      `attachment; filename="Caf_ _100__.md"; filename*=UTF-8''Caf%C3%A9%20_100%25_.md`,
    );
    await client[collection].trash(item);
    expect((await api.get(path)).status).toBe(404);
  });
}

test("the zip holds each item once, across pages of any size, and not the trash @next", async ({ workspace }) => {
  const { api, client } = await workspace.serve();
  expect(exportedIn((await api.get("/export")).bytes)).toEqual({});
  const bodies = Array.from({ length: 450 }, (_, i) => `${i} `.repeat(i % 100 === 7 ? 300_000 : 1));
  await client.batch(bodies.map((body) => ({ op: "create", collection: "documents", title: "Same", body })));
  await client.articles.trash(await client.articles.create({ title: "Trashed" }));
  await client.articles.create({ title: "Kept" });

  const { headers, bytes } = await api.get("/export");
  expect(headers["content-disposition"]).toMatch(/^attachment; filename="keepboth-[\d-]+\.zip"/);
  const files = exportedIn(bytes);
  expect(Object.keys(files)).toEqual([...bodies.map((_, i) => (i ? `Same (${i + 1}).md` : "Same.md")), "Kept.md"]);
  expect(Object.values(files).map((file) => strFromU8(file).split("---\n")[2])).toEqual([...bodies, ""]);
  expect((await api.send("HEAD", "/export")).status).toBe(200);
});

test("an export holds only what the caller may read", async ({ workspace }) => {
  const [owner, other] = [await workspace.addUser("Owner", "admin"), await workspace.addUser("Other", "viewer")];
  const { api } = await workspace.serve();
  const [asOwner, asOther] = [await api.signIn(owner), await api.signIn(other)];
  await asOwner.create("documents", { title: "Team" });
  const { path, id } = await asOwner.create("documents", { title: "Secret", visibility: "private" });
  await asOwner.put(`/files/Secret.png?item=documents/${id}`, Buffer.from("Bytes"), { "if-none-match": "*" });
  const zipFor = async (caller) => (await caller.get("/export")).bytes;
  expect(Object.keys(exportedIn(await zipFor(asOwner)))).toEqual(["Team.md", "Secret.md", "Secret.png"]);
  expect(Object.keys(exportedIn(await zipFor(asOther)))).toEqual(["Team.md"]);
  expect(
    Object.values(unzipSync(await zipFor(asOther)))
      .map((file) => strFromU8(file))
      .join(),
  ).not.toContain("Secret");
  expect((await asOther.get(`${path}/export`)).status).toBe(404);
  expect((await api.get("/export")).status).toBe(401);
});

test("of two pages at one path, the team's keeps the name, and an import makes both", async ({ workspace }) => {
  const [owner, other] = [await workspace.addUser("Owner", "admin"), await workspace.addUser("Other", "editor")];
  const { api, url } = await workspace.serve();
  const asOwner = await api.signIn(owner);
  await asOwner.create("documents", { title: "Mine", path: "a.md", visibility: "private" });
  await (await api.signIn(other)).create("documents", { title: "Theirs", path: "a.md" });
  const files = unzipSync((await asOwner.get("/export")).bytes);
  const foreign = Object.entries(files).map(([name, file]) => [
    name,
    strFromU8(file).replace(/workspace: .*/, "workspace: none"),
  ]);
  const client = createClient({ url, token: await workspace.createToken(owner.email) });
  const report = await importFiles(client, [folderSource("all", Object.fromEntries(foreign))], { to: "copy" });
  expect(report.files).toMatchObject([
    { path: "all/a (2).md", title: "Mine", storedAt: "copy/a (2).md", note: expect.stringContaining("same path") },
    { path: "all/a.md", title: "Theirs", storedAt: "copy/a.md" },
  ]);
});

test("a paused download reads no further, and breaks off if the caller loses access @next", async ({ workspace }) => {
  const { url, client } = await workspace.serve();
  // Text that hardly compresses, and more of it than the sockets can buffer.
  const body = randomBytes(3e6).toString("base64");
  for (let i = 0; i < 10; i++) await client.documents.create({ title: "Large", body });
  const response = await fetch(`${url}/export`);
  await workspace.addUser("First", "admin");
  await expect(response.arrayBuffer()).rejects.toThrow();
});
