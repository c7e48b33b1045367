import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { root } from "./processes";
import type { Workspace } from "./workspace";

/** A file from a folder of e2e/formats. */
export const released = (folder: string, name: string) =>
  gunzipSync(readFileSync(join(root, "e2e/formats", folder, `${name}.gz`)));

/** Puts a released database in an empty workspace, and returns what was recorded with it. */
export async function loadReleased(workspace: Workspace, folder = "1") {
  const database = workspace.env.DATABASE_URL ? "postgres" : "sqlite";
  if (database === "postgres") await workspace.query(released(folder, "postgres.sql").toString());
  else {
    mkdirSync(workspace.dataDir);
    writeFileSync(workspace.file, released(folder, "sqlite.db"));
  }
  // As if the upgrade came on the day that it was written.
  for (const [table, column] of [
    ["sessions", '"expiresAt"'],
    ...["receipts", "links", "presence"].map((name) => [name, "expires_at"]),
  ]) {
    await workspace.query(`update ${table} set ${column} = '2999-01-01T00:00:00.000Z'`);
  }
  const recorded = JSON.parse(released(folder, `${database}.json`).toString());
  // Two abilities were added: an admin sees any public page, and an owner may erase a private item.
  for (const answer of recorded.answers) {
    const { as, path, body } = answer;
    if (as === "admin" && path === "/articles/2/publication") answer.status = 200;
    if (body?.can?.share && body.visibility === "private") body.can.delete_forever = true;
  }
  return recorded;
}

/** Order and snippets are not as they were, but what was found still is. */
async function expectSameHits(api, path: string, recorded) {
  const named = ({ items }) => items.map(({ collection, id, title }) => `${collection}/${id} ${title}`).sort();
  const found = named((await api.get(path.replace(/&limit=.*/, ""))).body);
  expect(found, path).toEqual(path.includes("&limit") ? expect.arrayContaining(named(recorded)) : named(recorded));
}

/** Later releases may add fields. */
export async function expectAnswers(api, { people, answers }) {
  for (const { as, path, ...expected } of answers) {
    if (path.startsWith("/search")) {
      await expectSameHits(api.withToken(people[as].token), path, expected.body);
      continue;
    }
    const { status, body, text, headers } = await api.withToken(people[as].token).get(path);
    const withoutDates = path.endsWith("/export") ? text.replace(/^keepboth_(created|updated): .*\n/gm, "") : text;
    expect({ status, body: body ?? withoutDates, etag: headers.etag }, `${path} as ${as}`).toMatchObject(expected);
  }
}
