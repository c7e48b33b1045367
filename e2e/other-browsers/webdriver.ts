import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort, launch } from "../support/processes";

// Playwright drives only its own builds of Firefox and WebKit. These are the browsers as Debian ships them.

/** WebDriver's commands, by their names in Firefox's Marionette and their paths over HTTP. */
const paths = {
  Navigate: "url",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
  NewWindow: "window/new",
  SwitchToWindow: "window",
  CloseWindow: "window",
  TakeScreenshot: "screenshot",
};

export interface Driver {
  version: string;
  send(command: keyof typeof paths, parameters?: object): Promise<unknown>;
  quit(): Promise<unknown>;
}

/** Whatever Firefox would fetch for itself goes to a proxy that is not there. Loopback addresses skip it. */
const quietFirefox = (deadPort: number) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": deadPort,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": deadPort,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.trr.mode": 5,
  "network.dns.disablePrefetch": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "app.normandy.enabled": false,
  "dom.push.connection.enabled": false,
});

export async function startFirefox(folder: string): Promise<Driver> {
  const [port, profile] = [await freePort(), join(folder, "firefox")];
  const preferences = Object.entries({ ...quietFirefox(await freePort()), "marionette.port": port });
  mkdirSync(profile);
  const lines = preferences.map((pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = launch("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", profile], {
    env: { HOME: folder, MOZ_CRASHREPORTER_DISABLE: "1" },
  });
  await firefox.printed(/Listening on port/);
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  let received = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    received = Buffer.concat([received, chunk]);
  });

  /** A message is its length, a colon and JSON. */
  async function nextMessage() {
    for (; ; await once(socket, "data")) {
      const start = received.indexOf(":") + 1;
      const end = start + Number.parseInt(received.toString("latin1", 0, start), 10);
      if (!(end <= received.length)) continue;
      const message = JSON.parse(received.toString("utf8", start, end));
      received = received.subarray(end);
      return message;
    }
  }
  async function send(command: string, parameters = {}) {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await nextMessage();
    if (error) throw new Error(`${command}: ${error.message}`);
    return result && "value" in result ? result.value : result;
  }
  await nextMessage();
  const { capabilities } = await send("NewSession");
  return { version: capabilities.browserVersion, send, quit: () => firefox.stop() };
}

export async function startWebKit(folder: string): Promise<Driver> {
  const screen = launch("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
  const [, display] = await screen.printed(/^(\d+)\n/);
  const port = await freePort();
  const driver = launch("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    env: { HOME: folder, DISPLAY: `:${display}`, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" },
  });
  async function call(method: string, path: string, parameters?: object) {
    const answer = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(parameters) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect(() => call("GET", "status")).toPass();
  const { sessionId, capabilities } = await call("POST", "session", { capabilities: {} });
  const methods = { CloseWindow: "DELETE", TakeScreenshot: "GET" };
  return {
    version: capabilities.browserVersion,
    send: (command, parameters = {}) =>
      call(
        methods[command] ?? "POST",
        `session/${sessionId}/${paths[command]}`,
        methods[command] ? undefined : parameters,
      ),
    async quit() {
      await call("DELETE", `session/${sessionId}`);
      await Promise.all([driver.stop(), screen.stop()]);
    },
  };
}
