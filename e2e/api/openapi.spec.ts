import { expect, test } from "../support/fixtures";
import { expectDescribed } from "../support/openapi";
import { servedCalls } from "../support/routes";

test("/openapi.json describes every method of every route, and no other @next", async ({ api }) => {
  const served = new Set((await servedCalls(api)).map(({ method, template }) => `${method} ${template}`));
  const { openapi, paths } = (await api.get("/openapi.json")).body;
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).flatMap((method) => (method === "head" ? [] : `${method.toUpperCase()} ${path}`)),
  );
  expect(openapi).toMatch(/^3\.1\./);
  expect(described.sort()).toEqual([...served].sort());
});

test("the check that every test's answers pass notices a wrong status, header or field @next", async ({ api }) => {
  const { path } = await api.create();
  const answer = await api.get(path);
  for (const [change, complaint] of [
    [{ status: 418 }, "not described"],
    [{ headers: { ...answer.headers, etag: undefined } }, "ETag is missing"],
    [{ body: { ...answer.body, version: "1" } }, "must be integer"],
    [{ body: { ...answer.body, owner_id: null } }, "additional properties"],
  ]) {
    expect(() => expectDescribed("GET", path, { ...answer, ...change })).toThrow(complaint);
  }
});
