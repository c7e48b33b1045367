import { randomUUID } from "node:crypto";
import type { Api } from "./http";

/** A folder of one test's own, on the shared server. */
export const newFolder = () => `f${randomUUID().slice(0, 8)}`;

export const treeOf = async (api: Api, folder: string, more = {}) =>
  (await api.get(`/tree?${new URLSearchParams({ folder, ...more })}`)).body;

export const namesIn = async (api: Api, folder: string) =>
  (await treeOf(api, folder, { limit: 200 })).items.map(({ name }) => name);

export const itemsAt = async (api: Api, path: string, collection = "documents") =>
  (await api.get(`/${collection}?${new URLSearchParams({ path })}`)).body.items;

/** Makes a document at each path, and returns them. */
export async function createAt(api: Api, paths: string[], fields = {}) {
  const operations = paths.map((path) => ({ op: "create", collection: "documents", title: "Page", path, ...fields }));
  const answer = await api.post("/batch", { operations });
  if (answer.status !== 200) throw new Error(`Could not create items: ${answer.text}`);
  return answer.body.results;
}

export const folderAt = (api: Api, path: string) => api.get(`/folders/${encodeURI(path)}`);

/** Moves a folder from whatever it holds now. */
export const moveFolder = async (api: Api, from: string, path: string) =>
  api.patch(`/folders/${encodeURI(from)}`, { path }, { "if-match": (await folderAt(api, from)).body.etag });
