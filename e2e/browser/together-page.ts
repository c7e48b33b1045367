import { expect, watchForErrors } from "../support/fixtures";
import { setLive } from "../support/typist";
import { plan } from "./editor-page";
import { test as base } from "./team-page";

/**
 * Playwright passes a message on through a real socket in the page, without asking whether the server has closed that
 * meanwhile. The app has Playwright's stand-in, which still throws if the app itself sends too late.
 */
function spareClosedSockets() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (this.readyState === this.OPEN) send.call(this, data);
  };
}

/** Stands between a page and its live sockets. */
export async function lineOf(page) {
  const sockets = new Set();
  const line = {
    isDown: false,
    /** While set, what goes that way is lost. */
    loses: undefined,
    async cut() {
      line.isDown = true;
      for (const socket of sockets) await socket.close();
      sockets.clear();
    },
    mend: () => Object.assign(line, { isDown: false, loses: undefined }),
  };
  await page.addInitScript(spareClosedSockets);
  await page.routeWebSocket(/\/live$/, (socket) => {
    if (line.isDown) return socket.close();
    const server = socket.connectToServer();
    sockets.add(socket).add(server);
    socket.onMessage((data) => line.loses === "up" || server.send(data));
    server.onMessage((data) => line.loses === "down" || socket.send(data));
  });
  return line;
}

export const expectLive = (editor) => expect(editor.status).toHaveText("Saved · Live");

/** Ada, Bo and Cy, each in a browser of their own. On PostgreSQL, Ada has one server and the others another. */
export const test = base.extend({
  async meeting({ page, browser, team }, use) {
    const contexts = [];
    const checks = [];
    async function browserOf(name) {
      if (name === "Ada") return page;
      const context = await browser.newContext();
      contexts.push(context);
      checks.push(watchForErrors(context));
      return context.newPage();
    }
    const api = team.admin.session;
    await use({
      api,
      async start({ body = plan, collection = "documents", live = true } = {}) {
        const { path } = await api.create(collection, { title: "Plan", body });
        if (live) await setLive(api, path);
        async function join(name, { role = "editor", before = async (_page) => ({}) } = {}) {
          const [member, tab] = await Promise.all([team.invite(name, role), browserOf(name)]);
          const line = await before(tab);
          const editor = await team.edit(tab, member, role === "viewer" ? `${path}?source` : path);
          if (live && !line.isDown) await expect(editor.status).toContainText("· Live");
          return { ...editor, member, line };
        }
        return { path, join, stored: async () => (await api.post(`${path}/live/checkpoint`)).body };
      },
    });
    for (const context of contexts) await context.close();
    for (const check of checks) check();
  },
});

/** Puts the cursor at the end of a line, counted from 0. */
export async function goToLine({ body, page }, index) {
  await body.press("ControlOrMeta+Home");
  for (let line = 0; line < index; line++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
}

export async function typeOnLine(editor, index, words) {
  await goToLine(editor, index);
  await editor.page.keyboard.type(words);
}
