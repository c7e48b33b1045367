import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

for (const method of ["PUT", "PATCH", "DELETE"]) {
  test.describe(`${method} with If-Match @next`, () => {
    const write = (api, path, tag?) =>
      api.send(
        method,
        path,
        method === "DELETE" ? undefined : { body: "Mine" },
        tag === undefined ? {} : { "if-match": tag },
      );

    async function atVersionTwo(api) {
      const { path } = await api.create();
      return { path, item: (await api.save(path, 1, { body: "Theirs" })).body };
    }

    for (const tag of ['"v2"', '"v1", "v2"', '"v2","v9"', 'W/"v1", "a,b", "v2"', "*"]) {
      test(`${tag} passes`, async ({ api }) => {
        const { path } = await atVersionTwo(api);
        expect(await write(api, path, tag)).toMatchObject({ status: 200, headers: { etag: '"v3"' } });
      });
    }

    test("absent or empty is 428, saying how to resend", async ({ api }) => {
      const { path, item } = await atVersionTwo(api);
      for (const tag of [undefined, "", "  "]) {
        const answer = await write(api, path, tag);
        expectProblem(answer, 428, "precondition-required");
        expect(answer.body.detail).toContain('If-Match: "v');
      }
      await expectUnchanged(api, path, item);
    });

    test("stale or invented is 412, with the current item", async ({ api }) => {
      const { path, item } = await atVersionTwo(api);
      for (const tag of ['"v1"', '"v0"', '"v-1"', '"v02"', '"v2.0"', '"V2"', '"s2"', '"v999999"', '""', '"v1", "v3"']) {
        const answer = await write(api, path, tag);
        expectProblem(answer, 412, "precondition-failed");
        expect(answer.body).toMatchObject({ current_version: 2, current: item, deleted: false });
      }
      await expectUnchanged(api, path, item);
    });

    test("weak, unquoted or malformed is 412, naming the cause and the fix", async ({ api }) => {
      const { path, item } = await atVersionTwo(api);
      const quoting = /double quotes.*-H 'If-Match: "v1"'/;
      const causes = {
        'W/"v2"': /weak.*etag field/,
        v2: quoting,
        2: quoting,
        '"v2': quoting,
        '*, "v2"': quoting,
        ",": quoting,
        '"2"': /tag of the item, which looks like "v1"/,
      };
      for (const [tag, cause] of Object.entries(causes)) {
        const answer = await write(api, path, tag);
        expectProblem(answer, 412);
        expect(answer.body).toMatchObject({ detail: expect.stringMatching(cause), current_version: 2 });
      }
      await expectUnchanged(api, path, item);
    });
  });
}

test("checks run in order: existence, 428, 412, body", async ({ api }) => {
  const { path, item } = await api.create();
  expectProblem(await api.put("/documents/999999", "{"), 404);
  expectProblem(await api.put(path, "{"), 428);
  expectProblem(await api.put(path, "{", ifMatch(2)), 412);
  expectProblem(await api.put(path, "{", ifMatch(1)), 400);
  await expectUnchanged(api, path, item);
});

test("a version field does not stand in for If-Match", async ({ api }) => {
  const { path, item } = await api.create();
  expectProblem(await api.patch(path, { body: "Mine", version: 1 }), 428);
  await expectUnchanged(api, path, item);
});
