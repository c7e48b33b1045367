import { bothCollections, expectProblem, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

const isoTime = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);

for (const collection of bothCollections) {
  test.describe(collection, () => {
    test("POST gives 201, Location, the first tag and the item @next", async ({ api }) => {
      const { status, headers, body } = await api.post(`/${collection}`, { title: "Hello" });
      expect(status).toBe(201);
      expect(body).toEqual({
        id: expect.any(Number),
        title: "Hello",
        path: expect.stringMatching(/^Hello( \(\d+\))?\.md$/),
        body: "",
        version: 1,
        etag: '"v1"',
        created_at: isoTime,
        updated_at: body.created_at,
        updated_by: null,
      });
      expect(headers).toMatchObject({
        location: `/${collection}/${body.id}`,
        etag: '"v1"',
        "cache-control": "private, no-cache, no-store, no-transform",
      });
      expect((await api.get(headers.location)).body).toEqual(body);
    });

    test("HEAD gives the tag and no body @next", async ({ api }) => {
      const { path } = await api.create(collection);
      expect(await api.send("HEAD", path)).toMatchObject({ status: 200, text: "", headers: { etag: '"v1"' } });
      expect((await api.send("HEAD", `/${collection}/999999`)).status).toBe(404);
    });

    test("If-None-Match gives 304 until someone saves @next", async ({ api }) => {
      const { path } = await api.create(collection);
      for (const tag of ['"v1"', 'W/"v1"', '"v7", W/"v1"', "*"]) {
        const answer = await api.get(path, { "if-none-match": tag });
        expect(answer, tag).toMatchObject({ status: 304, text: "", headers: { etag: '"v1"' } });
      }
      await api.save(path, 1, { body: "Newer" });
      for (const tag of ['"v1"', "v2", '"v02"']) {
        expect(await api.get(path, { "if-none-match": tag })).toMatchObject({ status: 200, body: { body: "Newer" } });
      }
    });

    test("every save adds one, and a field left out keeps its value", async ({ api }) => {
      const { path, item } = await api.create(collection);
      const renamed = await api.save(path, 1, { title: "Renamed" });
      expect(renamed).toMatchObject({ status: 200, headers: { etag: '"v2"' } });
      expect(renamed.body).toMatchObject({ title: "Renamed", body: "World", version: 2, created_at: item.created_at });
      expect((await api.save(path, 2, { body: "" })).body).toMatchObject({ title: "Renamed", body: "", version: 3 });
      expect((await api.save(path, 3, {})).body).toMatchObject({ title: "Renamed", body: "", version: 4 });
    });

    test("unknown and read-only fields are ignored", async ({ api }) => {
      const { path, id } = await api.create(collection);
      const fields = {
        id: 77777,
        current_version: 9,
        etag: "x",
        updated_by: "x",
        state: "trashed",
        ratio: 1.5,
        body: "New",
      };
      expect((await api.save(path, 1, fields)).body).toMatchObject({ id, version: 2, updated_by: null });
      expect((await api.get(path)).status).toBe(200);
    });

    test("text is stored exactly as sent @next", async ({ api }) => {
      const text = { title: "  e\u0301 é\t'; drop table--", body: '\ufeff a\r\nb\rc\n\\" 1.0 😀 \u2028 今天 ' };
      const { path } = await api.create(collection, text);
      await api.save(path, 1, {});
      for (const read of [path, `${path}/versions/1`, `${path}/versions/2`]) {
        expect((await api.get(read)).body).toMatchObject(text);
      }
    });

    test("an id that never existed or is no positive integer is 404, with or without If-Match @next", async ({
      api,
    }) => {
      for (const id of ["999999", "0", "-1", "01", "1.0", "1e0", "abc", "99999999999999999999", "%00"]) {
        expectProblem(await api.get(`/${collection}/${id}`), 404, "not-found");
        expectProblem(await api.delete(`/${collection}/${id}`), 404);
        expectProblem(await api.delete(`/${collection}/${id}`, { "if-match": "*" }), 404);
        expectProblem(await api.save(`/${collection}/${id}`, 1, {}), 404);
      }
    });

    test("lists page by key, last changed first, without bodies", async ({ workspace }) => {
      const { api } = await workspace.serve();
      for (const index of times(55, (n) => n)) await api.create(collection, { title: `Item ${index + 1}` });
      await api.save(`/${collection}/2`, 1, {});
      await api.delete(`/${collection}/3`, ifMatch(1));

      const first = (await api.get(`/${collection}`)).body;
      expect(first.items.map(({ id }) => id)).toEqual([2, ...times(49, (index) => 55 - index)]);
      expect(first.items[0]).toMatchObject({ title: "Item 2", version: 2, etag: '"v2"' });
      expect(first.items[0]).not.toHaveProperty("body");
      await api.create(collection);
      const second = (await api.get(`/${collection}?limit=4&cursor=${first.next}`)).body;
      expect(second).toMatchObject({ items: [{ id: 6 }, { id: 5 }, { id: 4 }, { id: 1 }], next: null });
      expect((await api.get(`/${collection}?trashed=true`)).body).toMatchObject({ items: [{ id: 3 }], next: null });
    });
  });
}

test("a body is read as UTF-8 JSON whatever its Content-Type, with or without a byte-order mark @next", async ({
  api,
}) => {
  for (const type of ["application/x-www-form-urlencoded", "text/plain; charset=latin1", "application/json"]) {
    for (const body of ['{"title":"Café"}', '\ufeff{"title":"Café"}\r\n']) {
      expect((await api.post("/documents", body, { "content-type": type })).body.title).toBe("Café");
    }
  }
});
