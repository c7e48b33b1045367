import { createClient } from "../../lib/client";
import { expect, test } from "../support/fixtures";
import { linkedTree } from "../support/linking";
import { share, startTeam } from "../support/team";

test("no link, backlink or update tells of what is private", async ({ workspace }) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const other = await invite("Olga");
  const [mine, theirs] = await Promise.all(
    [admin, other].map(async (who) =>
      linkedTree(createClient({ url: server.url, token: (await who.newToken()).token }), "t"),
    ),
  );
  const secret = await mine.page("vault/Layoffs.md", "[[Open]]", { visibility: "private" });
  const body = `[[Layoffs]] [a](vault/Layoffs.md) [b](vault/) [c](/read/documents/${secret.id}) [[Plan]]`;
  const open = await mine.page("Open.md", body);
  await mine.page("Plan.md", "", { visibility: "private" });
  await theirs.page("shared/Plan.md");
  const guess = await theirs.page("Guess.md", "[[Layoffs]] [a](vault/)");
  await mine.move(secret, "safe/Names.md");
  expect(await mine.leads(open)).toEqual(["safe/Names.md", "safe/Names.md", "safe", "safe/Names.md", "shared/Plan.md"]);
  expect(await theirs.leads(open)).toEqual([null, null, null, null, "shared/Plan.md"]);
  expect([await mine.backlinks(open), await theirs.backlinks(open)]).toEqual([["safe/Names.md"], []]);
  expect((await admin.session.get(`/documents/${open.id}/links`)).body.items.filter(({ update }) => update)).toEqual(
    [],
  );
  const asked = { items: [{ collection: "documents", id: secret.id }] };
  await mine.edit(secret, () => "[[Nowhere]]");
  expect((await other.session.post("/broken-links", asked)).body.items).toEqual([]);

  await share(admin.session, `/documents/${secret.id}`, { visibility: "team" });
  expect((await theirs.leads(open))[0]).toBe("safe/Names.md");
  expect(await theirs.leads(guess)).toEqual([null, null]);
});

test("a page that is opened to the team, or closed, keeps its pictures and takes nobody else's", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { admin, invite } = await startTeam(server);
  const people = [admin, await invite("Olga")];
  const pages = [];
  for (const [nth, visibility] of ["private", "team"].entries()) {
    const client = createClient({ url: server.url, token: (await people[nth].newToken()).token });
    const { id } = await client.documents.create({ title: visibility, visibility });
    await client.files.put("image.png", new Blob([visibility]), { item: { collection: "documents", id } });
    await client.documents.update(id, () => ({ body: "![](image.png)" }));
    pages.push(`/documents/${id}`);
  }
  const shown = async ({ session }, path) =>
    (await session.get((await session.get(`${path}/links`)).body.items[0].to.url)).text;
  await share(admin.session, pages[0], { visibility: "team" });
  for (const person of people)
    expect([await shown(person, pages[0]), await shown(person, pages[1])]).toEqual(["private", "team"]);
  await share(people[1].session, pages[1], { visibility: "private" });
  expect([await shown(people[1], pages[0]), await shown(people[1], pages[1])]).toEqual(["private", "team"]);
});
