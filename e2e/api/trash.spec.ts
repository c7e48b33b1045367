import { bothCollections, expectProblem, expectUnchanged, staleStatus } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

for (const collection of bothCollections) {
  test.describe(collection, () => {
    test("DELETE is a write, and a trashed item still answers preconditions", async ({ api }) => {
      const { path } = await api.create(collection);
      expectProblem(await api.delete(path), 428);
      const deleted = await api.delete(path, ifMatch(1));
      expect(deleted).toMatchObject({ status: 200, text: '{"deleted":true}', headers: { etag: '"v2"' } });
      expectProblem(await api.get(path), 404);
      expectProblem(await api.get(path, { "if-none-match": "*" }), 404);

      const gone = { deleted: true, current_version: 2, current: { body: "World", etag: '"v2"' } };
      expect(await api.delete(path, ifMatch(1))).toMatchObject({ status: 412, body: gone });
      expect(await api.save(path, 1, { body: "Late" })).toMatchObject({ status: staleStatus[collection], body: gone });
      expectProblem(await api.delete(path), 428);
      expectProblem(await api.delete(path, ifMatch(2)), 404);
      expectProblem(await api.delete(path, { "if-match": "*" }), 404);
      expectProblem(await api.save(path, 2, { body: "Late" }), 404);

      expectProblem(await api.post(`${path}/restore`), 428);
      expectProblem(await api.post(`${path}/restore`, {}, ifMatch(1)), 412);
      const restored = await api.post(`${path}/restore`, undefined, { "if-match": deleted.headers.etag });
      expect(restored).toMatchObject({ status: 200, body: { body: "World", version: 3 } });
      await expectUnchanged(api, path, restored.body);
    });

    test("deleting forever needs the trash and If-Match, removes the text and keeps the id taken", async ({
      workspace,
    }) => {
      const { api } = await workspace.serve();
      const { path, item } = await api.create(collection, { title: "Secret", body: "Secret" });
      expect(item.id).toBe(1);
      expectProblem(await api.delete(`${path}/forever`, ifMatch(1)), 409);
      await expectUnchanged(api, path, item);
      await api.delete(path, ifMatch(1));
      expectProblem(await api.delete(`${path}/forever`), 428);
      expectProblem(await api.delete(`${path}/forever`, ifMatch(1)), 412);
      expect((await api.get(`${path}/versions/1`)).body.body).toBe("Secret");

      expect((await api.delete(`${path}/forever`, ifMatch(2))).body).toEqual({ deleted: true });
      for (const read of [path, `${path}/versions`, `${path}/versions/1`]) expectProblem(await api.get(read), 404);
      expectProblem(await api.save(path, 1, {}), 404);
      expectProblem(await api.post(`${path}/restore`, {}, { "if-match": "*" }), 404);
      expect((await api.get(`/${collection}?trashed=true`)).body.items).toEqual([]);
      expect(await workspace.query("select title from revisions")).toEqual([]);
      expect(await workspace.query("select title, body from items")).toEqual([{ title: "", body: "" }]);
      expect((await api.get("/changes")).body.items.at(-1)).toMatchObject({
        collection,
        id: 1,
        version: 3,
        deleted: true,
      });
      expect((await api.create(collection)).id).toBe(2);
    });
  });
}
