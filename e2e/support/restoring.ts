import { expect } from "@playwright/test";
import { expectUnchanged } from "./expectations";
import type { Api } from "./http";

/** Writes of every kind that hand out a number, for a restore to wipe out. Expects `/articles/1` to exist. */
export async function handOut(api: Api, text: string) {
  const tagged = async (path, body) =>
    (await api.put(path, body, { "if-match": (await api.get(path)).body.etag })).body;
  const { version } = (await api.get("/articles/1")).body;
  const saved = (await api.save("/articles/1", version, { body: text })).body;
  const comment = (await api.post("/articles/1/comments", { text })).body;
  return {
    comment: comment.id,
    commentTag: comment.etag,
    suggestion: (await api.post("/articles/1/suggestions", { base_version: saved.version, body: "Better" })).body.id,
    version: saved.version,
    id: (await api.create("documents", { body: text })).id,
    sharing: (await tagged("/articles/1/sharing", { visibility: "team" })).etag,
    publication: (await tagged("/articles/1/publication", { version: saved.version })).etag,
    cursor: (await api.get("/changes?cursor=now")).body.next,
  };
}

/** Repeats the same writes with other text, and checks that nothing from `lost` has come to mean them. */
export async function expectNoReuse(api: Api, ...lost: Awaited<ReturnType<typeof handOut>>[]) {
  const fresh = await handOut(api, "written after the restore");
  const item = (await api.get("/articles/1")).body;
  for (const old of lost) {
    for (const name of Object.keys(old)) expect(fresh[name], name).not.toBe(old[name]);
    expect((await api.save("/articles/1", old.version, { body: "stale" })).status).toBe(409);
    expect((await api.post("/articles/1/merge", { base_version: old.version, body: "stale" })).status).toBe(400);
    expect((await api.get("/articles/1", { "if-none-match": `"v${old.version}"` })).status).toBe(200);
    expect((await api.get(`/documents/${old.id}`)).status).toBe(404);
    const missed = (await api.get(`/changes?cursor=${old.cursor}`)).body.items;
    expect(missed).toContainEqual(
      expect.objectContaining({
        collection: "articles",
        id: 1,
        version: fresh.version - 1,
        deleted: false,
        action: "recovered",
      }),
    );
  }
  await expectUnchanged(api, "/articles/1", item);
  return fresh;
}
