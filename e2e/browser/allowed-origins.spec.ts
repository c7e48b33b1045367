import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "../support/fixtures";
import { startTeam } from "../support/team";

/** Runs in the other site's page. Each outcome is a status with the ETag that the page could read. */
async function callApi({ url, token }) {
  const call = (init, headers = {}) =>
    fetch(url, { ...init, cache: "no-store", headers: { authorization: `Bearer ${token}`, ...headers } }).then(
      (response) => `${response.status} ${response.headers.get("etag")}`,
      () => "blocked",
    );
  const save = () => call({ method: "PUT", body: '{"body":"From elsewhere"}' }, { "if-match": '"v1"' });
  return [await call({}), await call({}, { "if-none-match": '"v1"' }), await save(), await save()];
}

test("a page on an allowed origin sends If-Match and reads ETag; any other is blocked", async ({
  browser,
  workspace,
}) => {
  const sites = [0, 1].map(() => createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1"));
  await Promise.all(sites.map((site) => once(site, "listening")));
  const [allowed, stranger] = sites.map((site) => `http://127.0.0.1:${site.address().port}`);
  // Its own browser context, because a blocked request is a console error.
  const page = await browser.newPage();
  try {
    const server = await workspace.serve({ CORS_ORIGINS: allowed });
    const { admin } = await startTeam(server);
    const { path } = await admin.session.create();
    const target = { url: server.url + path, token: (await admin.newToken()).token };
    await page.goto(stranger);
    expect(await page.evaluate(callApi, target)).toEqual(Array(4).fill("blocked"));
    await page.goto(allowed);
    expect(await page.evaluate(callApi, target)).toEqual(['200 "v1"', '304 "v1"', '200 "v2"', '412 "v2"']);
    expect((await admin.session.get(path)).body).toMatchObject({ version: 2, body: "From elsewhere" });
  } finally {
    await page.close();
    for (const site of sites) site.close();
  }
});
