import { expect, test } from "../support/fixtures";

test("logs are JSON lines with a request id, and hold no text or secret", async ({ workspace }) => {
  const admin = await workspace.addUser("Admin", "admin");
  const token = await workspace.createToken(admin.email);
  const server = await workspace.serve({ LOG_LEVEL: "debug" });
  const api = server.api.withToken(token);
  await server.api.signIn(admin);
  const { path } = await api.create("documents", { title: "confidential", body: "confidential" });
  const stale = await api.save(path, 7, { body: "confidential" });
  await api.get("/search?q=confidential");
  await api.post("/documents", '{"title": confidential');
  await workspace.query("drop table revisions");
  const failed = await api.save(path, 1, { body: "confidential too" });
  expect([failed.status, failed.text]).toEqual([500, expect.not.stringMatching(/revisions|\.js/)]);

  const { stdout, stderr } = await server.stop();
  for (const secret of ["confidential", token, admin.password]) expect(stdout + stderr).not.toContain(secret);
  const lines = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const about = (answer) => lines.filter(({ request_id }) => request_id === answer.headers["x-request-id"]);
  expect(about(stale)).toMatchObject([{ method: "PUT", route: "/[collection]/[id]", status: 412 }]);
  expect(about(failed)).toMatchObject([{ level: "error", error: { message: /revisions/ } }, { status: 500 }]);
});

test("metrics count requests, latency, conflicts, merges and streams", async ({ workspace }) => {
  const { api } = await workspace.serve();
  const { path } = await api.create();
  await api.save(path, 9, { body: "stale" });
  await api.post(`${path}/merge`, { base_version: 1, body: "merged" });
  const stream = await api.stream("/changes");
  expect((await api.get("/metrics")).text.split("\n")).toEqual(
    expect.arrayContaining([
      'keepboth_requests_total{method="POST",route="/[collection]",status="201"} 1',
      'keepboth_request_duration_seconds_count{method="PUT",route="/[collection]/[id]"} 1',
      "keepboth_conflicts_total 1",
      'keepboth_merges_total{outcome="saved"} 1',
      "keepboth_open_streams 1",
    ]),
  );
  stream.close();
});
