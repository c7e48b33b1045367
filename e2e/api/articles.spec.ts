import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { ifMatch } from "../support/http";

test("another integer is 409, and resending with current_version succeeds @next", async ({ api }) => {
  const { path, item } = await api.create("articles");
  for (const version of [0, -1, 2, Number.MAX_SAFE_INTEGER]) {
    const answer = await api.patch(path, { body: "Mine", version });
    expectProblem(answer, 409, "conflict");
    expect(answer.body).toMatchObject({ current_version: 1, current: item, deleted: false });
  }
  await expectUnchanged(api, path, item);
  const { current_version } = (await api.patch(path, { body: "Mine", version: 0 })).body;
  const resent = await api.patch(path, { body: "Mine", version: current_version });
  expect(resent).toMatchObject({ status: 200, body: { body: "Mine", version: 2 } });
});

test("a version that is not written as an integer is 400 @next", async ({ api }) => {
  const { path, item } = await api.create("articles");
  const literals = ["null", '"1"', "true", "1.5", "1.0", "1e0", "1E+0", "10e-1", "9007199254740992", "[1]"];
  for (const json of ['{"body":"x"}', '{"\\u0076ersion":1.0}', ...literals.map((text) => `{"version": ${text}}`)]) {
    const answer = await api.patch(path, json);
    expectProblem(answer, 400, "invalid-request");
    expect(answer.body.errors, json).toEqual([{ field: "version", message: expect.any(String) }]);
  }
  await expectUnchanged(api, path, item);
});

test("1.0 in text or in an ignored field is no error", async ({ api }) => {
  const { path } = await api.create("articles");
  const answer = await api.patch(path, '{"body":"\\"version\\": 1.0\\\\","extra":{"version":1.0},"version":1}');
  expect(answer).toMatchObject({ status: 200, body: { body: '"version": 1.0\\' } });
});

test("If-Match is optional, but must pass when it is sent", async ({ api }) => {
  const { path, item } = await api.create("articles");
  for (const tag of ['"v2"', "v1", 'W/"v1"'])
    expectProblem(await api.patch(path, { version: 1 }, { "if-match": tag }), 412);
  expectProblem(await api.patch(path, { version: 2 }, { "if-match": "*" }), 409);
  await expectUnchanged(api, path, item);
  expect((await api.patch(path, { version: 1 }, ifMatch(1))).status).toBe(200);
});

test("checks run in order: body, existence, If-Match, 409", async ({ api }) => {
  const { path, item } = await api.create("articles");
  expectProblem(await api.patch("/articles/999999", {}), 400);
  expectProblem(await api.patch("/articles/999999", { version: 1 }, ifMatch(5)), 404);
  expectProblem(await api.patch(path, { version: 5 }, ifMatch(5)), 412);
  expectProblem(await api.patch(path, { version: 5 }, ifMatch(1)), 409);
  await expectUnchanged(api, path, item);
});
