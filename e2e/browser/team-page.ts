import { test as base, expect } from "../support/fixtures";
import { startTeam } from "../support/team";
import { password } from "../support/workspace";
import { openEditor } from "./editor-page";

/** A workspace with accounts. `page` and `secondTab` start signed out; on PostgreSQL they use two servers. */
export const test = base.extend({
  async team({ workspace, database, context }, use) {
    const server = await workspace.serve();
    const secondServer = database === "postgres" ? await workspace.serve() : server;
    const urlFor = (page) => (page.context() === context ? server : secondServer).url;
    async function enter(page, { cookie }) {
      // A page that is still open would notice the change of account, and start a navigation of its own.
      if (page.url() !== "about:blank") await page.goto("about:blank");
      const [name, value] = cookie.split("=");
      await page.context().addCookies([{ name, value, url: urlFor(page) }]);
    }
    await use({
      ...(await startTeam(server)),
      url: server.url,
      api: server.api,
      async visit(page, member, path) {
        await enter(page, member);
        await page.goto(urlFor(page) + path);
      },
      async edit(page, member, path) {
        await enter(page, member);
        return openEditor(page, path, urlFor(page));
      },
    });
  },
});

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export async function signIn(scope, email, secret = password) {
  await scope.getByLabel("Email").fill(email);
  await scope.getByLabel("Password").fill(secret);
  await press(scope, "Sign in");
}

export const expectSignedInAs = (page, name) =>
  expect(page.getByRole("link", { name: `Settings ${name}` })).toBeVisible();
