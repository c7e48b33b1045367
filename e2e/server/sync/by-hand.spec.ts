import { expect, test } from "../../support/fixtures";
import { inStep, plan, replacing, syncing, textsOf } from "../../support/syncing";

const start = ({ workspace, server }, to: string) => ({ ...syncing(workspace, server, { to }), client: server.client });

test("versions that came by git pull do not bring back what was since changed", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "pulled");
  folder.write({ "plan.md": plan, "a.png": "first" });
  await sync();
  const pulled = `${plan.replace("May", "June")}\nThe door code is 1234.\n`;
  const now = plan.replace("May", "July");
  for (const body of [pulled, plan, now]) await client.documents.save(await item("plan.md"), { body });
  for (const picture of ["second", "third"]) {
    await client.files.put("pulled/a.png", Buffer.from(picture), { replaces: await client.files.head("pulled/a.png") });
  }
  folder.write({ "plan.md": pulled.replace("small", "large"), "a.png": "second" });
  expect(await sync()).toMatchObject(inStep);
  const expected = { "plan.md": now.replace("small", "large"), "a.png": "third" };
  expect([folder.texts(), await textsOf(client, "pulled")]).toEqual([expected, expected]);
});

test("the copy of Keepboth's version settles an overlap, and what is written in it is kept", async ({ shared }) => {
  const { folder, sync, item, client } = start(shared, "copies");
  const names = ["copied.md", "edited.md", "outdated.md"];
  const everywhere = (text: string) => Object.fromEntries(names.map((name) => [name, text]));
  const replace = async (name, from, to) => client.documents.update((await item(name)).id, replacing(from, to));
  folder.write(everywhere(plan));
  await sync();
  folder.write(everywhere(plan.replace("May", "June")));
  for (const name of names) await replace(name, "May", "July");
  await sync();

  folder.move(".keepboth/theirs/copied.md", "copied.md");
  for (const name of ["edited.md", "outdated.md"]) folder.edit(`.keepboth/theirs/${name}`, "July", `July in ${name}`);
  for (const name of ["copied.md", "outdated.md"]) await replace(name, "July", "August");
  const { stdout, stderr } = await sync();
  expect([stdout, folder.read("copied.md")]).toEqual([
    expect.stringContaining("2 files"),
    plan.replace("May", "August"),
  ]);
  expect(stderr).toMatch(/edited.md\n.*Write in the file itself/);
  const settled = await sync("--keep-theirs", "copies");
  expect(settled).toMatchObject(inStep);
  expect(folder.read(/kept as (\S+\.md)/.exec(stderr)[1])).toContain("July in outdated.md");
  expect(folder.read(/not synced.* as (\S+\.md)/.exec(settled.stdout)[1])).toContain("July in edited.md");
});

test("conflict markers in any text file, and a page newly marked private, are not sent", async ({ shared }) => {
  const { folder, sync, client } = start(shared, "unsent");
  const marked = "<<<<<<< HEAD\r\nanna\r\n=======\r\nben\r\n>>>>>>> main\r\n";
  const before = { "plan.md": plan, OWNERS: "anna\r\n" };
  folder.write(before);
  await sync();
  const secret = `---\nvisibility: private\n---\n${plan}\n![](slip.png)\n`;
  folder.write({ "plan.md": secret, "slip.png": "slip", OWNERS: marked, "new.yaml": marked });
  const { code, stderr } = await sync();
  expect([code, await textsOf(client, "unsent")]).toEqual([1, before]);
  expect(stderr).toMatch(/new.yaml\n.*OWNERS\n.*conflict marker.*\n.*plan.md\n.*the team can read its page/);
});
