import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expectProblem, times } from "../support/expectations";
import { expect, test } from "../support/fixtures";
import { launch } from "../support/processes";
import { password } from "../support/workspace";

const account = { name: "Admin", email: "admin@example.com", password };
const nobody = 65534;

/** Makes calls from a process of another user. */
async function asNobody(url, calls) {
  const script = `
    process.setuid(${nobody});
    const answers = [];
    for (const [path, json, headers] of ${JSON.stringify(calls)}) {
      const answer = await fetch("${url}" + path, { headers: headers ?? {}, ...(json && { method: "POST", body: JSON.stringify(json) }) });
      answers.push({ status: answer.status, text: await answer.text() });
    }
    console.log(JSON.stringify(answers));`;
  return JSON.parse((await launch(process.execPath, ["--input-type=module", "-e", script]).exited).stdout);
}

test.describe("on Linux", () => {
  test.skip(process.platform !== "linux", "Only Linux names the user at the other end.");

  test("another user of the machine is told why not, and can make the first account with the code", async ({
    workspace,
  }) => {
    test.skip(process.getuid() !== 0, "Only root can act as another user.");
    const { url, api, printed } = await workspace.serve();
    const [, code] = await printed(/Set-up code: (\S+)/);
    const { item } = await api.create();
    const [read, write, page, setUp, guess] = await asNobody(url, [
      ["/documents/1"],
      ["/documents", { title: "Intruder" }],
      ["/", null, { accept: "text/html" }],
      ["/setup"],
      ["/people", account],
    ]);
    for (const refusal of [read, write, page]) {
      expect(refusal).toEqual({ status: 403, text: expect.stringContaining("another user of the machine") });
    }
    expect(page.text).toContain('href="/setup"');
    expect([setUp.status, guess.status]).toEqual([200, 403]);
    expect((await api.get("/documents")).body.items).toMatchObject([{ id: item.id }]);

    expect(await asNobody(url, [["/people", { ...account, code }]])).toMatchObject([{ status: 201 }]);
    expectProblem(await api.get("/documents"), 401);
  });

  test("the server's own user is admitted on many connections at once, and from an IPv6 socket", async ({ shared }) => {
    const { api, port } = shared.server;
    const answers = await Promise.all(times(200, () => api.get("/session")));
    for (const { body } of answers) expect(body).toMatchObject({ mode: "local", needs_code: false });
    const socket = connect(port, "::ffff:127.0.0.1");
    socket.write("GET /documents HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    expect(await text(socket)).toMatch(/^HTTP\/1.1 200/);
  });
});

test("where the system cannot name the peer, the first account needs the code", async ({ workspace }) => {
  const disguise = join(workspace.folder, "platform.cjs");
  // Once the libraries that choose their binaries by it have loaded.
  writeFileSync(
    disguise,
    'process.on("SIGUSR2", () => { Object.defineProperty(process, "platform", { value: "darwin" }); console.log("disguised"); });',
  );
  const { api, printed, child } = await workspace.serve({ NODE_OPTIONS: `--require ${disguise}` });
  const [, code] = await printed(/Set-up code: (\S+)/);
  child.kill("SIGUSR2");
  await printed(/disguised/);

  await api.create();
  expect((await api.get("/session")).body).toMatchObject({ mode: "local", needs_code: true });
  expectProblem(await api.post("/people", account), 403);
  expect((await api.post("/people", { ...account, code })).status).toBe(201);
});
