import { test as base, expect } from "./fixtures";

export const test = base.extend({
  // Results depend on every item, so each test starts with none.
  api: async ({ workspace }, use) => use((await workspace.serve()).api),
});

export async function find(api, q, more = {}) {
  const answer = await api.get(`/search?${new URLSearchParams({ q, ...more })}`);
  expect(answer.status, `${q}: ${answer.text}`).toBe(200);
  return answer.body;
}

export const titles = async (api, q, more = {}) => (await find(api, q, more)).items.map(({ title }) => title);
export const marked = (text, marks) => marks.map(([start, end]) => text.slice(start, end));

export async function createAll(api, items) {
  const operations = items.map((item) => ({ op: "create", collection: "documents", ...item }));
  expect((await api.post("/batch", { operations })).status).toBe(200);
}
