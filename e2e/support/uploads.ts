import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { fileUrl } from "../../lib/files/urls";
import type { Api } from "./http";

export const tagOf = (bytes: string | Uint8Array) => `"${createHash("sha256").update(bytes).digest("hex")}"`;

export const creating = { "if-none-match": "*" };
export const from = ({ etag }) => ({ "if-match": etag });

/** A path that no other test on the shared server has. */
export const newPath = (name: string) => `${randomUUID()}/${name}`;

export async function upload(api: Api, path: string, bytes: string | Buffer, query = "") {
  const { status, body, text } = await api.put(fileUrl(path) + query, bytes, creating);
  if (status !== 201) throw new Error(`Could not upload: ${text}`);
  return body;
}

/** An upload whose body the test writes bit by bit. */
export function startUpload({ url }: Api, path: string, headers: object) {
  const outgoing = request(url + fileUrl(path), { method: "PUT", headers: { connection: "keep-alive", ...headers } });
  outgoing.on("error", () => {}).flushHeaders();
  const answer = once(outgoing, "response").then(
    async ([incoming]) => ({ status: incoming.statusCode, body: await json(incoming) }),
    () => undefined,
  );
  return { outgoing, answer };
}
