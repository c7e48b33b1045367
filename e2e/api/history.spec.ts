import { bothCollections, expectProblem, expectUnchanged, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

for (const collection of bothCollections) {
  test(`${collection}: versions are listed newest first, and one can be restored as a new version`, async ({ api }) => {
    const { path, item } = await api.create(collection);
    const second = (await api.save(path, 1, { title: "Second", body: "Changed" })).body;

    for (const from_version of [0, 3])
      expectProblem(await api.post(`${path}/restore`, { from_version }, ifMatch(2)), 400);
    expectProblem(await api.post(`${path}/restore`, { from_version: 1 }, ifMatch(1)), 412);
    await expectUnchanged(api, path, second);
    const restored = await api.post(`${path}/restore`, { from_version: 1 }, ifMatch(2));
    expect(restored.body).toMatchObject({ title: "Hello", body: "World", version: 3 });

    const page = (await api.get(`${path}/versions?limit=2`)).body;
    expect(page.items).toMatchObject([
      { version: 3, action: "restored" },
      { version: 2, action: "edited", updated_at: second.updated_at },
    ]);
    expect((await api.get(`${path}/versions?cursor=${page.next}`)).body).toEqual({
      items: [
        {
          version: 1,
          title: "Hello",
          action: "created",
          updated_at: item.updated_at,
          updated_by: null,
          restored_from: null,
          moved: null,
          undid: null,
          message: null,
          token_name: null,
          sitting: null,
          suggestion: null,
          typists: [],
        },
      ],
      next: null,
    });
    expect((await api.get(`${path}/versions/2`)).body).toMatchObject({ title: "Second", body: "Changed" });
    for (const version of ["0", "4", "x"]) expectProblem(await api.get(`${path}/versions/${version}`), 404);
  });

  test(`${collection}: a version says what it restored or undid`, async ({ api }) => {
    const { path } = await api.create(collection);
    const second = (await api.save(path, 1, { body: "Changed" })).body;
    expectProblem(await api.save(path, 2, { body: "World", undoes: 3 }), 400);
    await expectUnchanged(api, path, second);

    await api.save(path, 2, { body: "World", undoes: 2 });
    await api.post(`${path}/restore`, { from_version: 2 }, ifMatch(3));
    await api.delete(path, ifMatch(4));
    await api.post(`${path}/restore`, undefined, ifMatch(5));
    expect((await api.get(`${path}/versions?limit=4`)).body.items).toMatchObject([
      { action: "restored", restored_from: "trash", undid: null },
      { action: "trashed", restored_from: null, undid: null },
      { action: "restored", restored_from: 2, undid: null },
      { action: "edited", restored_from: null, undid: 2 },
    ]);
  });
}

test("every version of a long document reads back exactly, from a fraction of the space", async ({ api, shared }) => {
  const bodies = [times(2000, (line) => `Line ${line} of the text, with 😀 and 今天.\r\n`).join("")];
  const { path, id } = await api.create("documents", { body: bodies[0] });
  for (let version = 1; version < 70; version++) {
    const edited = bodies
      .at(-1)
      .replace(`Line ${version} `, "First edit ")
      .replace(`Line ${1999 - version} `, "😁");
    bodies.push(edited);
    await api.save(path, version, { body: edited });
  }
  for (const [index, body] of bodies.entries()) {
    expect((await api.get(`${path}/versions/${index + 1}`)).body.body === body).toBe(true);
  }
  const [{ stored }] = await shared.workspace.query(
    `select sum(length(content)) as stored from revisions join items on key = item_key where collection = 'documents' and id = ${id}`,
  );
  expect(Number(stored)).toBeLessThan(Buffer.byteLength(bodies[0]) * 4);
});
