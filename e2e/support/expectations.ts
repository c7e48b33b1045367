import { expect } from "@playwright/test";
import type { Api } from "./http";

export const bothCollections = ["documents", "articles"] as const;

/** The status of a stale save. */
export const staleStatus = { documents: 412, articles: 409 };

export function expectProblem(answer, status: number, name?: string) {
  expect(answer.status, answer.text.slice(0, 300)).toBe(status);
  expect(answer.headers["content-type"]).toBe("application/problem+json");
  expect(answer.headers["cache-control"]).toBe("no-store");
  expect(answer.body).toMatchObject({
    type: name ? `/problems/${name}` : expect.stringMatching(/^\/problems\//),
    title: expect.any(String),
    status,
    detail: expect.any(String),
  });
}

/** Reads back after a refusal: the item is as it was, and has no later revision. */
export async function expectUnchanged(api: Api, path: string, item) {
  expect((await api.get(path)).body).toEqual(item);
  expect((await api.get(`${path}/versions?limit=1`)).body.items[0].version).toBe(item.version);
}

export const times = <Result>(count: number, make: (index: number) => Result) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Such as `{ 200: 1, 412: 19 }`. */
export function countStatuses(answers) {
  const counts = {};
  for (const { status } of answers) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

/** Writers spread over `apis` all save from version 1 at once. */
export async function race(apis: Api[], collection: string, writers: number) {
  const { path } = await apis[0].create(collection);
  const save = (index) => apis[index % apis.length].save(path, 1, { body: `writer ${index}` });
  return { path, answers: await Promise.all(times(writers, save)) };
}
