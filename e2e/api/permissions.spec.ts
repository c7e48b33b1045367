import { expect, test } from "../support/fixtures";
import { newFolder } from "../support/folders";
import { ifMatch } from "../support/http";
import { mcpHeaders } from "../support/mcp";
import { servedCalls } from "../support/routes";
import { share, startTeam } from "../support/team";
import { tagOf, upload } from "../support/uploads";

/**
 * Every route and method, against every kind of caller. Items are articles or documents of the owner's. A private one is
 * shared with `reader` to view and with `writer` to edit; `token`, `read-only` and `suggest-only` are the admin's tokens.
 * A row that does not list the last answers it as it does `read-only`.
 */
const callers = [
  "stranger",
  "viewer",
  "editor",
  "reader",
  "writer",
  "owner",
  "admin",
  "token",
  "read-only",
  "suggest-only",
];

const anyone = (status) => callers.slice(0, -1).map(() => status);
const members = (status) => [401, ...anyone(status).slice(1)];
const writers = (status) => [401, 403, status, status, status, status, status, status, 403];
const people = (status) => [401, status, status, status, status, status, status, 403, 403];
const admins = (status) => [401, 403, 403, 403, 403, 403, status, 403, 403];
const writingAdmins = (status) => [401, 403, 403, 403, 403, 403, status, status, 403];
const privately = (reader, writer, owner) => [401, 404, 404, reader, writer, owner, 404, 404, 404];

const reading = { team: members(200), private: privately(200, 200, 200) };
const editing = { team: writers(200), private: privately(403, 200, 200) };
const pinning = { team: [...members(200).slice(0, -1), 403], private: reading.private };
const reviewing = (status) => ({
  team: [...members(status).slice(0, -1), 403, status],
  private: privately(status, status, status),
});

/** Each item of a row about review has a comment and a suggestion of the owner's. */
const comment = "/[collection]/[id]/comments/[comment]";
const suggestion = "/[collection]/[id]/suggestions/[suggestion]";
const authoring = (status) => ({
  team: [401, 403, 403, 403, 403, status, 403, 403, 403],
  private: privately(403, 403, status),
});
const item = "/[collection]/[id]";
const current = { "if-match": '"v1"' };

/** Each item of a row about files has one attached. */
const file = "/files/[...path]";
const currentFile = { "if-match": tagOf("Old") };
const changingFile = (reader, writer, owner) => [401, 403, 404, reader, writer, owner, 404, 404, 403];

// biome-ignore format: one row a line
const table = [
  { call: `GET ${item}`, ...reading },
  { call: `GET ${item}`, headers: { "if-none-match": "*" }, team: members(304), private: privately(304, 304, 304) },
  { call: `PUT ${item}`, of: "documents", body: {}, headers: current, ...editing },
  { call: `PUT ${item}`, of: "documents", body: {}, headers: ifMatch(9), team: writers(412), private: privately(403, 412, 412) },
  { call: `PUT ${item}`, of: "documents", body: {}, headers: { "if-match": "*" }, team: [401, 403, 403, 403, 403, 403, 200, 200, 403], private: privately(403, 403, 403) },
  { call: `PATCH ${item}`, body: { version: 1 }, ...editing },
  { call: `PATCH ${item}`, body: { version: 9 }, team: writers(409), private: privately(403, 409, 409) },
  { call: `DELETE ${item}`, headers: current, ...editing },
  { call: `POST ${item}/restore`, headers: current, ...editing },
  { call: `POST ${item}/merge`, body: { base_version: 1 }, ...editing },
  { call: `POST ${item}/merge`, query: "?dry_run=true", body: { base_version: 1 }, ...editing },
  { call: `POST ${item}/import`, body: { base_version: 1, body: "Imported" }, ...editing },
  { call: `DELETE ${item}/forever`, trashed: true, headers: ifMatch(2), team: [401, 403, 403, 403, 403, 403, 200, 200, 403], private: privately(403, 403, 200) },
  { call: `GET ${item}/outline`, ...reading },
  { call: `GET ${item}/sections/[section]`, ...reading },
  { call: `POST ${item}/edits`, body: { edits: [{ op: "append", text: "More" }] }, ...editing },
  { call: `GET ${item}/comments`, ...reading },
  { call: `POST ${item}/comments`, body: { text: "Why?" }, ...reviewing(201) },
  { call: `GET ${comment}`, ...reading },
  { call: `PATCH ${comment}`, body: { text: "Why?" }, headers: { "if-match": '"c0"' }, ...authoring(412) },
  { call: `DELETE ${comment}`, headers: { "if-match": '"c0"' }, team: [401, 403, 403, 403, 403, 412, 412, 412, 403], private: privately(403, 403, 412) },
  { call: `POST ${comment}/resolve`, ...editing },
  { call: `POST ${comment}/reopen`, ...reviewing(200) },
  { call: `GET ${item}/suggestions`, ...reading },
  { call: `POST ${item}/suggestions`, body: { base_version: 1, body: "Better" }, ...reviewing(201) },
  { call: `GET ${suggestion}`, ...reading },
  { call: `POST ${suggestion}/accept`, ...editing },
  { call: `POST ${suggestion}/reject`, ...editing },
  { call: `POST ${suggestion}/withdraw`, ...authoring(200) },
  { call: "GET /suggestions", team: members(200) },
  { call: "GET /inbox", team: members(200) },
  { call: "PATCH /inbox", body: { read: true, ids: [] }, team: pinning.team },
  { call: `GET ${item}/versions`, ...reading },
  { call: `GET ${item}/versions/[version]`, ...reading },
  { call: `GET ${item}/links`, ...reading },
  { call: `POST ${item}/links`, body: { links: [] }, ...reading },
  { call: `GET ${item}/backlinks`, ...reading },
  { call: "POST /broken-links", body: { items: [] }, team: members(200) },
  { call: `GET ${item}/export`, ...reading },
  { call: `GET ${item}/presence`, ...reading },
  { call: `PUT ${item}/presence/[editor]`, body: { unsaved: false }, ...reading },
  { call: `DELETE ${item}/presence/[editor]`, ...reading },
  { call: `GET ${item}/live`, ...reading },
  { call: `PUT ${item}/live`, body: { live: true }, headers: { "if-match": '"l1"' }, ...editing },
  { call: `POST ${item}/live/checkpoint`, ...reading },
  { call: `DELETE ${item}/live/editors/[editor]`, ...reading },
  { call: `PUT ${item}/pin`, ...pinning },
  { call: `DELETE ${item}/pin`, ...pinning },
  { call: "GET /pins", team: members(200) },
  { call: `GET ${item}/sharing`, ...reading },
  { call: `PUT ${item}/sharing`, body: {}, headers: { "if-match": '"s2"' }, team: [401, 403, 403, 403, 403, 200, 200, 200, 403], private: privately(403, 403, 200) },
  { call: `GET ${item}/publication`, ...reading },
  { call: `PUT ${item}/publication`, body: { version: 1 }, team: writers(200), private: privately(403, 403, 200) },
  { call: `DELETE ${item}/publication`, headers: { "if-match": '"p0"' }, ...editing },
  { call: "POST /batch", body: (id) => ({ operations: [{ op: "update", collection: "articles", id, version: 1 }] }), team: writers(200), private: [401, 403, 404, 403, 200, 200, 404, 404, 403] },
  { call: `GET ${file}`, ...reading },
  { call: `GET ${file}`, headers: { "if-none-match": "*" }, team: members(304), private: privately(304, 304, 304) },
  { call: `PUT ${file}`, body: "New", headers: currentFile, team: writers(200), private: [401, 403, 412, 403, 200, 200, 412, 412, 403] },
  { call: `PUT ${file}`, body: "New", headers: { "if-match": "*" }, team: [401, 403, 403, 403, 403, 403, 200, 200, 403] },
  { call: `PUT ${file}`, query: (id) => `.new?item=articles/${id}`, body: "New", headers: { "if-none-match": "*" }, team: writers(201), private: changingFile(403, 201, 201) },
  { call: `PATCH ${file}`, body: (id) => ({ path: `moved/${id}.txt` }), headers: currentFile, team: writers(200), private: changingFile(403, 200, 200) },
  { call: `DELETE ${file}`, headers: currentFile, team: writers(200), private: changingFile(403, 200, 200) },
  { call: `DELETE ${file}`, query: "?forever=true", headers: currentFile, team: [401, 403, 403, 403, 403, 403, 200, 200, 403], private: changingFile(403, 403, 200) },
  { call: "GET /file-versions", query: "?path=a.txt", team: members(200) },
  { call: "GET /file-versions/[version]/[name]", ...reading },
  { call: "GET /p/[id]/files/[version]/[name]", team: anyone(404), private: anyone(404) },
  { call: "GET /p/[id]", team: anyone(404), private: anyone(404) },
  { call: "GET /[collection]", team: members(200) },
  { call: "POST /[collection]", body: { title: "New" }, team: writers(201) },
  { call: "GET /folders/[...path]", ...reading },
  { call: "PATCH /folders/[...path]", body: (id) => ({ path: `moved/${id}` }), headers: { "if-match": '"f0"' }, team: writers(412), private: changingFile(412, 412, 412) },
  { call: "PATCH /folders/[...path]", body: (id) => ({ path: `moved/${id}` }), headers: { "if-match": "*" }, team: [401, 403, 403, 403, 403, 403, 200, 200, 403], private: changingFile(403, 403, 403) },
  { call: "GET /tree", team: members(200) },
  { call: "GET /publications", team: members(200) },
  { call: "GET /changes", team: members(200) },
  { call: "GET /search", query: "?q=hello", team: members(200) },
  { call: "GET /export", team: members(200) },
  { call: "POST /locate", body: { paths: ["New.md"] }, team: members(200) },
  { call: "POST /mcp", body: { jsonrpc: "2.0", id: 1, method: "tools/list" }, headers: mcpHeaders, team: members(200) },
  { call: "GET /health", team: anyone(200) },
  { call: "GET /openapi.json", team: anyone(200) },
  { call: "GET /metrics", team: [401, 403, 403, 403, 403, 403, 200, 200, 200] },
  { call: "GET /webhooks", team: writingAdmins(200) },
  { call: "POST /webhooks", body: {}, team: writingAdmins(400) },
  { call: "GET /webhooks/[id]", team: writingAdmins(404) },
  { call: "PATCH /webhooks/[id]", body: {}, team: writingAdmins(404) },
  { call: "DELETE /webhooks/[id]", team: writingAdmins(404) },
  { call: "GET /webhooks/[id]/deliveries", team: writingAdmins(404) },
  { call: "POST /webhooks/[id]/test", team: writingAdmins(404) },
  { call: "GET /people", team: members(200) },
  { call: "POST /people", body: {}, team: anyone(403) },
  { call: "PATCH /people/[id]", body: {}, team: admins(404) },
  { call: "GET /people/[id]/holdings", team: admins(404) },
  { call: "POST /people/[id]/handover", body: { to: "nobody" }, team: admins(404) },
  { call: "GET /handovers", team: admins(200) },
  { call: "GET /links", team: admins(200) },
  { call: "POST /links", body: { purpose: "invitation", email: "new@example.com", role: "admin" }, team: admins(201) },
  { call: "DELETE /links/[id]", team: admins(404) },
  { call: "POST /links/inspect", body: { secret: "unknown" }, team: anyone(404) },
  { call: "POST /links/redeem", body: { secret: "unknown", password: "a password" }, team: anyone(404) },
  { call: "GET /tokens", team: people(200) },
  { call: "POST /tokens", body: { name: "New" }, team: people(201) },
  { call: "DELETE /tokens/[id]", team: people(404) },
  { call: "PUT /session/password", body: {}, team: people(400) },
  { call: "GET /session", team: anyone(200) },
  { call: "POST /session", body: {}, team: anyone(400) },
  // Last, since it signs everyone out.
  { call: "DELETE /session", team: anyone(200) },
];

const fill = (pattern, collection, id) =>
  pattern
    .replace("[collection]", collection)
    .replace("[id]", id)
    .replace(/\[.*\]/, "1");

test("the table has every method of every route @next", async ({ api }) => {
  const served = new Set((await servedCalls(api)).map(({ method, pattern }) => `${method} ${pattern}`));
  expect([...new Set(table.map(({ call }) => call))].sort()).toEqual([...served].sort());
});

test("every route answers every kind of caller as the table says @next", async ({ workspace }) => {
  test.slow();
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const team = { admin, viewer: await invite("Viewer", "viewer") };
  for (const name of ["editor", "reader", "writer", "owner"]) team[name] = await invite(name);
  const apis = {
    ...Object.fromEntries(Object.entries(team).map(([name, { session }]) => [name, session])),
    stranger: server.api,
    token: server.api.withToken((await admin.newToken()).token),
    "read-only": server.api.withToken((await admin.newToken({ read_only: true })).token),
    "suggest-only": server.api.withToken((await admin.newToken({ suggest_only: true })).token),
  };
  const setUp = server.api.withToken((await team.owner.newToken()).token);
  const grants = [
    { id: team.reader.id, access: "view" },
    { id: team.writer.id, access: "edit" },
  ];

  let folder: string;
  let attached: { path: string; version: string };
  const withFile = (pattern) =>
    pattern.includes("/file")
      ? pattern.replace("[...path]", attached.path).replace("[version]", attached.version)
      : pattern.replace("[...path]", folder);

  async function newTarget({ call, of = "articles", trashed }, visibility) {
    folder = newFolder();
    const { id, path } = await setUp.create(of, { visibility, folder, body: "# 1" });
    await share(setUp, path, { people: grants });
    if (call.includes("/file")) attached = await upload(setUp, `attached/${id}.txt`, "Old", `?item=${of}/${id}`);
    if (call.includes("[comment]")) await setUp.post(`${path}/comments`, { text: "Note" });
    if (call.includes("[suggestion]")) await setUp.post(`${path}/suggestions`, { base_version: 1, body: "# 2" });
    if (trashed) await setUp.delete(path, current);
    return id;
  }
  const lastChange = async () => (await setUp.get("/changes?cursor=now")).body.next;

  for (const row of table) {
    const [method, pattern] = row.call.split(" ");
    for (const visibility of ["team", "private"].filter((name) => row[name])) {
      let id = await newTarget(row, visibility);
      let before = await lastChange();
      const statuses = [];
      for (const caller of callers) {
        const body = typeof row.body === "function" ? row.body(id) : row.body;
        const query = typeof row.query === "function" ? row.query(id) : (row.query ?? "");
        const path = fill(withFile(pattern), row.of ?? "articles", id) + query;
        const { status } = await apis[caller].send(method, path, body, row.headers);
        statuses.push(status);
        if (method === "GET") continue;
        if (status >= 400) expect(await lastChange(), `${row.call} by ${caller} wrote`).toBe(before);
        else [id, before] = [await newTarget(row, visibility), await lastChange()];
      }
      const expected = callers.map((_, index) => row[visibility][index] ?? row[visibility].at(-1));
      expect.soft(statuses, `${row.call} on a ${visibility} item, by ${callers}`).toEqual(expected);
    }
  }
});
