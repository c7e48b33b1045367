import { createClient } from "../../lib/client";
import { expect, test } from "../support/fixtures";
import { linkedTree } from "../support/linking";
import { startTeam } from "../support/team";

const addressesIn = (page: string) =>
  [...page.slice(page.indexOf("<article")).matchAll(/<(?:a|img) [^>]*?(?:href|src)="([^"]*)"/g)].map(
    ([, address]) => address,
  );

test("a public page links only to public pages, and serves only the files that it was published with", async ({
  workspace,
}) => {
  const server = await workspace.serve();
  const { admin } = await startTeam(server);
  const client = createClient({ url: server.url, token: (await admin.newToken()).token });
  const { page, file } = linkedTree(client, "site");
  const stranger = server.api;
  const article = (path: string, body = "") =>
    client.articles.create({ title: "Untold title", path: `site/${path}`, body });
  const publish = ({ id, version }) => admin.session.put(`/articles/${id}/publication`, { version });

  const secret = await page("Secret.md", "", { visibility: "private" });
  await client.files.put("site/salaries.png", new Blob(["private"]), {
    item: { collection: "documents", id: secret.id },
  });
  const map = await file("map.png", "first");
  await page("Team.md");
  const other = await article("Other.md");
  const home = await article(
    "Home.md",
    "![m](map.png) ![s](salaries.png) ![l](later.png) [t](Team.md) [s](Secret.md) [o](Other.md#part)",
  );
  await publish(home);
  const shown = async () => addressesIn((await stranger.get(`/p/${home.id}`)).text);
  const [picture] = await shown();
  expect(await shown()).toEqual([`/p/${home.id}/files/${map.version}/map.png`]);
  expect((await stranger.get(`/p/${home.id}`)).text).not.toMatch(/Secret|Team|salaries|site\//);

  await file("map.png", "second", map);
  await file("later.png", "later");
  await client.articles.update(other.id, () => ({ path: "elsewhere/Moved.md" }));
  await publish({ id: other.id, version: 2 });
  expect(await shown()).toEqual([picture, `/p/${other.id}#part`]);
  expect((await stranger.get(picture)).text).toBe("first");

  await client.articles.trash(await client.articles.get(other.id));
  expect(await shown()).toEqual([picture]);
  await publish(home);
  const served = await Promise.all((await shown()).map(async (address) => (await stranger.get(address)).text));
  expect([served, (await stranger.get(picture)).status]).toEqual([["second", "later"], 404]);

  const own = await client.articles.create({
    title: "Own",
    folder: "site",
    visibility: "private",
    body: "![](salaries.png) ![](own.png)",
  });
  await client.files.put("site/own.png", new Blob(["own"]), { item: { collection: "articles", id: own.id } });
  await publish(own);
  expect(addressesIn((await stranger.get(`/p/${own.id}`)).text)).toEqual([expect.stringMatching(/own.png$/)]);
});
