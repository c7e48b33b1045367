import { randomBytes } from "node:crypto";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "../support/fixtures";

for (const collection of ["documents", "articles"] as const) {
  test(`one of the ${collection} exports as Markdown, until it is in the trash @next`, async ({ api, client }) => {
    const item = await client[collection].create({ title: 'Café "100%"\r\nX-Evil: 1/2', body: "a\r\nb" });
    const { workspace } = await client.accounts.session();
    const path = `/${collection}/${item.id}/export`;
    const { headers, text } = await api.get(path);
    expect(text).toBe(
      `---\ntitle: ${JSON.stringify(item.title)}\nworkspace: ${workspace}\ncollection: ${collection}\nid: ${item.id}\nversion: 1\n---\na\r\nb`,
    );
    expect(await client[collection].export(item.id)).toBe(text);
    expect(headers["content-type"]).toBe("text/markdown; charset=utf-8");
    expect(headers["content-disposition"]).toBe(
      `attachment; filename="Caf_ 100_ X-Evil 1 2 (${item.id}).md"; filename*=UTF-8''Caf%C3%A9%20100%25%20X-Evil%201%202%20%28${item.id}%29.md`,
    );
    await client[collection].trash(item);
    expect((await api.get(path)).status).toBe(404);
  });
}

test("the zip holds each item once, across pages of any size, and not the trash @next", async ({ workspace }) => {
  const { api, client } = await workspace.serve();
  expect(unzipSync((await api.get("/export")).bytes)).toEqual({});
  const bodies = Array.from({ length: 450 }, (_, i) => `${i} `.repeat(i % 100 === 7 ? 300_000 : 1));
  await client.batch(bodies.map((body) => ({ op: "create", collection: "documents", title: "Same", body })));
  await client.articles.trash(await client.articles.create({ title: "Trashed" }));
  await client.articles.create({ title: "Kept" });

  const { headers, bytes } = await api.get("/export");
  expect(headers["content-disposition"]).toMatch(/^attachment; filename="keepboth-[\d-]+\.zip"/);
  const files = unzipSync(bytes);
  expect(Object.keys(files)).toEqual([...bodies.map((_, i) => `documents/Same (${i + 1}).md`), "articles/Kept (2).md"]);
  expect(Object.values(files).map((file) => strFromU8(file).split("---\n")[2])).toEqual([...bodies, ""]);
  expect((await api.send("HEAD", "/export")).status).toBe(200);
});

test("an export holds only what the caller may read", async ({ workspace }) => {
  const [owner, other] = [await workspace.addUser("Owner", "admin"), await workspace.addUser("Other", "viewer")];
  const { api } = await workspace.serve();
  const [asOwner, asOther] = [await api.signIn(owner), await api.signIn(other)];
  await asOwner.create("documents", { title: "Team" });
  const { path } = await asOwner.create("documents", { title: "Secret", visibility: "private" });
  const namesFor = async (caller) => Object.keys(unzipSync((await caller.get("/export")).bytes));
  expect(await namesFor(asOwner)).toEqual(["documents/Team (1).md", "documents/Secret (2).md"]);
  expect(await namesFor(asOther)).toEqual(["documents/Team (1).md"]);
  expect((await asOther.get(`${path}/export`)).status).toBe(404);
  expect((await api.get("/export")).status).toBe(401);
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
