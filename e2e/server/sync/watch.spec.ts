import { expect, test } from "../../support/fixtures";
import { inStep, plan, replacing, syncing, textsOf } from "../../support/syncing";

test("--watch carries saves both ways, is the only sync, takes a choice and outlasts a restart", async ({
  workspace,
}) => {
  let server = await workspace.serve();
  const { folder, start, sync, item } = syncing(workspace, server);
  const stored = () => textsOf(server.client);
  folder.write({ "plan.md": plan });
  const watcher = start("--watch");
  await watcher.printed(/Watching/);
  expect(await sync()).toMatchObject({ code: 1, stderr: expect.stringContaining("Another sync") });

  folder.write({ ".plan.swp": plan.replace("May", "June") });
  folder.move(".plan.swp", "plan.md");
  folder.write({ "new/a.png": "picture" });
  await expect.poll(stored).toEqual({ "plan.md": plan.replace("May", "June"), "new/a.png": "picture" });
  const { id } = await item("plan.md");
  await server.client.documents.update(id, replacing("small", "large"));
  await server.client.files.move(await server.client.files.head("new/a.png"), "b.png");
  await watcher.printed(/received +plan.md\n.*moved here|moved here.*received +plan.md/s);
  expect(folder.texts()).toEqual(await stored());

  const { port } = server;
  await server.stop("SIGKILL");
  await watcher.printed(/Trying again/);
  folder.edit("plan.md", "June", "July");
  const elsewhere = await workspace.serve();
  await elsewhere.client.documents.update(id, replacing("June", "August"));
  await elsewhere.stop();
  server = await workspace.serve({ PORT: String(port) });
  await watcher.printed(/--keep-mine notes\/plan.md/);
  expect(await sync("--keep-mine", "notes/plan.md")).toMatchObject(inStep);
  await watcher.printed(/need.*In step/s);
  expect((await stored())["plan.md"]).toBe(plan.replace("May", "July").replace("small", "large"));
  expect((await watcher.stop("SIGINT")).code).toBe(0);
});
