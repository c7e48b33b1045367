import { expect } from "../support/fixtures";
import { allowReceivers, logOf, skipWaits, test } from "../support/receiver";
import { liveNotes } from "../support/sittings";
import { startTeam } from "../support/team";
import { closeTypists } from "../support/typist";

test.afterEach(closeTypists);

test("a sitting is one entry of the history, and one delivery", async ({ workspace, receiver }) => {
  const server = await workspace.serve(allowReceivers);
  const { admin, invite } = await startTeam(server);
  const { path, type, append, program } = await liveNotes({ ...server, invite });
  const { body: webhook } = await admin.session.post("/webhooks", { url: receiver.url });
  await type("Bo", " one");
  await append("- built\n", "Build 7");
  for (const text of [" two", " three"]) await type("Ada", text);
  await append("- shipped\n");

  const list = async (query) => (await program.get(`${path}/versions?${query}`)).body;
  const first = await list("grouped=true&limit=2");
  expect(first.items).toMatchObject([
    { version: 6, token_name: "CI" },
    { version: 5, sitting: 2, typists: ["Bo", "Ada"], group: { versions: 3 } },
  ]);
  expect(await list(`grouped=true&cursor=${first.next}`)).toMatchObject({
    items: [{ version: 3, message: "Build 7", sitting: null }, { version: 1 }],
    next: null,
  });
  expect((await list("sitting=2")).items.map(({ version, typists }) => `${version} ${typists}`)).toEqual([
    "5 Ada",
    "4 Ada",
    "2 Bo",
  ]);

  const states = async () => (await logOf(admin.session, webhook)).map(({ state, item }) => `${item.version} ${state}`);
  await expect.poll(states).toEqual(["6 delivered", "3 delivered", "5 waiting"]);
  await server.stop("SIGKILL");
  await skipWaits(workspace);
  await workspace.serve(allowReceivers);
  expect((await receiver.received(3))[2].json.data).toMatchObject({ version: 5, typists: ["Bo", "Ada"] });
});
