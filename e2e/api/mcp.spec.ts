import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect } from "../support/fixtures";
import { newFolder } from "../support/folders";
import { mcpHeaders, readingTools, suggestingTools, test } from "../support/mcp";
import { share, startTeam } from "../support/team";

const append = (text) => [{ op: "append", text }];

for (const over of ["http", "stdio"]) {
  for (const [era, mode] of Object.entries({ 2025: "legacy", 2026: { pin: "2026-07-28" } })) {
    const tag = over === "http" ? " @next" : "";
    test(`an agent reads and writes pages over ${over}, in the protocol of ${era}${tag}`, async ({
      shared,
      connect,
    }) => {
      const { call, refusal, tools, client } = await connect(shared.server.url, { over, mode });
      expect(await tools()).toEqual([...suggestingTools, "create", "edit", "merge", "move"]);
      expect(client.getInstructions()).toContain("Markdown");
      const folder = newFolder();
      const word = `w${crypto.randomUUID().slice(0, 8)}`;
      const { path } = await call("create", { title: "Plan", path: `${folder}/`, body: `# Größe\r\n\r\n${word}\r\n` });
      expect((await call("search", { query: word })).hits).toMatchObject([{ path, title: "Plan" }]);
      expect((await call("list", { folder })).entries).toEqual([
        { kind: "page", path: `${folder}/Plan.md`, title: "Plan" },
      ]);

      await call("edit", { path, edits: append("## Log\n😀\n"), message: "Start a log" });
      const section = await call("read", { path, section: "log" });
      expect(section).toMatchObject({ version: 2, text: "## Log\r\n😀\r\n", complete: true });
      const edits = [{ op: "replace-section", section: "log", text: "## Log\nDone" }];
      await call("edit", { path, edits, receipt: section.receipt });
      const whole = await call("read", { path });
      expect(whole.sections).toEqual(["# größe", "## log"]);
      await call("merge", {
        path,
        receipt: whole.receipt,
        body: whole.text.replace(word, "Large").replaceAll("\r", ""),
      });
      const moved = await call("move", { path, to: `${folder}/done/Size.md` });

      expect(await refusal("read", { path })).toContain("`search`");
      expect((await call("read", { path: moved.path })).text).toBe("# Größe\r\n\r\nLarge\r\n## Log\r\nDone\r\n");
      expect(await call("read", { path: moved.path, version: 1 })).toMatchObject({ version: 1, latest_version: 5 });
      expect((await call("history", { path: moved.path })).versions).toMatchObject([
        { version: 5, action: "edited", moved: { from: path, to: moved.path } },
        { version: 4 },
        { version: 3 },
        { version: 2, message: "Start a log" },
        { version: 1, action: "created" },
      ]);
    });
  }
}

test("an agent has its token's rights, and is offered no tool beyond them", async ({ workspace, connect }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const [editor, viewer] = [await invite("Editor"), await invite("Viewer", "viewer")];
  const agentOf = async (person, fields = {}, over = "http") =>
    connect(server.url, { token: (await person.newToken(fields)).token, over });
  const team = await admin.session.create("documents", { path: "Team.md" });
  const secret = await admin.session.create("documents", { path: "Secret.md", body: "Zebra", visibility: "private" });

  const [reader, suggester] = [await agentOf(admin, { read_only: true }, "stdio"), await agentOf(viewer)];
  expect([await reader.tools(), await suggester.tools()]).toEqual([readingTools, suggestingTools]);
  const write = { path: "Team.md", edits: append("No") };
  for (const name of ["edit", "suggest"]) expect(await reader.refusal(name, write)).toContain("only read");
  expect(await suggester.refusal("edit", write)).toContain("`suggest`");
  await expectUnchanged(admin.session, team.path, team.item);

  const { call, refusal } = await agentOf(editor, { name: "Agent" });
  expect((await refusal("read", { path: "Secret.md" })).replace("Secret", "Other")).toBe(
    await refusal("read", { path: "Other.md" }),
  );
  expect(await refusal("history", { path: secret.path })).toBe(await refusal("history", { path: "/documents/99" }));
  expect([(await call("search", { query: "Zebra" })).hits, (await call("list")).entries.length]).toEqual([[], 1]);
  await share(admin.session, secret.path, { people: [{ id: editor.id, access: "view" }] });
  expect(await refusal("edit", { path: "Secret.md", edits: append("No") })).toContain("Ask its owner");
  await expectUnchanged(admin.session, secret.path, secret.item);

  await call("edit", { path: "Team.md", edits: append("Yes") });
  expect((await call("history", { path: "Team.md" })).versions[0]).toMatchObject({
    updated_by: "Editor",
    token_name: "Agent",
  });

  const own = await editor.session.create("documents", { path: "Twin.md", body: "Own", visibility: "private" });
  await admin.session.create("documents", { path: "Twin.md" });
  expect(await refusal("edit", { path: "Twin.md", edits: append("Which?") })).toContain(own.path);
  expect((await call("read", { path: own.path })).text).toBe("Own");
});

test("/mcp turns away whom the API does, and bad messages write nothing @next", async ({ api }) => {
  const { path, item } = await api.create();
  const params = { name: "edit", arguments: { path, edits: append("No") } };
  const message = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const send = (body, headers = {}) => api.post("/mcp", body, { ...mcpHeaders, ...headers });
  expectProblem(await send(message, { origin: "https://elsewhere.example" }), 403);
  expectProblem(await send(message, { host: "elsewhere.example" }), 403);
  expectProblem(await send(message, { "keepboth-workspace": "another" }), 410);
  expectProblem(await send(message.slice(1)), 400);
  expectProblem(await send(Buffer.from(message.replace("No", "Nö"), "latin1")), 400);
  expect((await send({ no: "message" })).body.error.code).toBe(-32600);
  expectProblem(await api.get("/mcp"), 405);
  await expectUnchanged(api, path, item);
  expect((await send(message.replace('"id":1', '"id":1.0'))).status).toBe(200);
  expect((await api.get(path)).body.version).toBe(2);
});

test("keepboth mcp says why it cannot serve, outlives a restart, and ends with its input", async ({
  workspace,
  connect,
}) => {
  const server = await workspace.serve({ WRITE_LIMIT: "20" });
  const { admin } = await startTeam(server);
  const { token } = await admin.newToken();
  const command = ["mcp", "--url", server.url];
  expect(await workspace.run(command)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("KEEPBOTH_TOKEN"),
  });
  expect(await workspace.run(command, { KEEPBOTH_TOKEN: token })).toMatchObject({ code: 0, stdout: "" });

  const { call, refusal } = await connect(server.url, { over: "stdio", token });
  for (let write = 0; write < 20; write++) await admin.session.post("/documents", { title: "One" });
  expect(await refusal("create", { title: "Two" })).toMatch(/nothing was written.*Try again in \d+ seconds/);
  await server.stop();
  expect(await refusal("create", { title: "Two" })).toContain("check with `history`");
  await workspace.serve({ PORT: String(server.port) });
  expect(await call("create", { title: "Two" })).toMatchObject({ path: "Two.md" });
});
