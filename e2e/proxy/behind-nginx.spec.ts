import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "../../lib/client";
import { expectProblem, expectUnchanged } from "../support/expectations";
import { expect } from "../support/fixtures";
import { apiAt } from "../support/http";
import { freePort, root } from "../support/processes";
import { test } from "./nginx";

const politely = "proxy_http_version 1.1; proxy_set_header Host $http_host;";
const proxyTo = (url, directives) => (port) =>
  `server { listen 127.0.0.1:${port}; location / { proxy_pass ${url}; ${directives} } }`;

async function saveInEditor(page, text, version) {
  await page.getByRole("textbox", { name: "Body" }).fill(text);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText(`Saved as version ${version}`)).toBeVisible();
}

for (const [what, directives, etag] of [
  ["weakens", "gzip on; gzip_types *; gzip_min_length 1; gzip_proxied any;", 'W/"v1"'],
  ["drops", "proxy_hide_header ETag;", null],
]) {
  test(`the editor and the client save when nginx ${what} the ETag`, async ({ nginx, api, page }) => {
    const url = `http://127.0.0.1:${await nginx(proxyTo(api.url, politely + directives))}`;
    const { id, path } = await api.create();
    expect((await fetch(url + path)).headers.get("etag")).toBe(etag);

    const { documents } = createClient({ url });
    await documents.save(await documents.save(await documents.get(id), { body: "one" }), { body: "two" });
    await page.goto(`${url}/edit${path}`);
    await saveInEditor(page, "three", 4);
    await saveInEditor(page, "four", 5);
    expect((await api.get(path)).body).toMatchObject({ body: "four", version: 5 });
  });
}

test("a lone live update passes nginx's buffering and gzip", async ({ nginx, api, page }) => {
  const url = `http://127.0.0.1:${await nginx(proxyTo(api.url, `${politely} gzip on; gzip_types *;`))}`;
  const { path } = await api.create();
  const stream = await apiAt(url).stream("/changes?cursor=now");
  await page.goto(`${url}/edit${path}`);
  await saveInEditor(page, "mine", 2);
  await api.save(path, 2, { body: "from elsewhere" });
  await expect.poll(() => stream.events.at(-1)?.data.version).toBe(3);
  await expect(page.getByRole("textbox", { name: "Body" })).toHaveText("from elsewhere");
  stream.close();
});

test("a stock proxy_pass does not put local mode on the network", async ({ nginx, api }) => {
  const proxied = apiAt(`http://127.0.0.1:${await nginx(proxyTo(api.url, ""))}`);
  const { path } = await api.create();
  expectProblem(await proxied.get(path), 403);
  expectProblem(await proxied.save(path, 1, { body: "intruding" }), 403);
  expect((await api.get(path)).body.version).toBe(1);
});

test("a proxy that no header gives away admits nobody, but leads to the first account", async ({
  nginx,
  workspace,
  page,
}) => {
  test.skip(process.getuid() !== 0, "Only root can run nginx as another user.");
  const server = await workspace.serve();
  const [, code] = await server.printed(/Set-up code: (\S+)/);
  const url = `http://127.0.0.1:${await nginx(proxyTo(server.url, "proxy_http_version 1.1;"), "www-data")}`;
  const { path, item } = await server.api.create();
  expectProblem(await apiAt(url).get(path), 403);
  expectProblem(await apiAt(url).save(path, 1, { body: "intruding" }), 403);
  await expectUnchanged(server.api, path, item);

  await page.goto(url);
  await expect(page.getByText("another user of the machine, such as a proxy")).toBeVisible();
  await page.getByRole("link", { name: "Make the first account" }).click();
  const fields = { "Set-up code": "00000", Name: "Admin", Email: "admin@example.com", Password: "a test password" };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByText("must be the one-time code")).toBeVisible();
  await page.getByLabel("Set-up code").fill(code);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("tree").getByRole("link", { name: item.title })).toBeVisible();
});

test.describe(() => {
  test.use({ ignoreHTTPSErrors: true });

  test("the manual's TLS configuration carries sign-in, saves, large bodies and live typing", async ({
    nginx,
    workspace,
    page,
  }) => {
    const admin = await workspace.addUser("Admin", "admin");
    const [certificate, key] = ["certificate.pem", "key.pem"].map((name) => join(workspace.folder, name));
    const selfSigned = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"];
    execFileSync("openssl", [...selfSigned, "-out", certificate, "-keyout", key], { stdio: "ignore" });
    const behind = await freePort();
    const [, manual] = /```nginx\n(.*?)```/s.exec(readFileSync(join(root, "docs/nginx.md"), "utf8"));
    const port = await nginx((port) =>
      manual
        .replace("listen 443", `listen 127.0.0.1:${port}`)
        .replace(":3000", `:${behind}`)
        .replace(/\/etc\S+fullchain\.pem/, certificate)
        .replace(/\/etc\S+privkey\.pem/, key),
    );
    const url = `https://127.0.0.1:${port}`;
    await workspace.serve({ PORT: `${behind}`, PUBLIC_URL: url, TRUSTED_PROXIES: "127.0.0.1" });

    const signedIn = await page.request.post(`${url}/session`, { data: admin });
    expect(signedIn.headers()["set-cookie"]).toMatch(/^__Secure-.*; Secure/);
    const data = { title: "Large", body: "word ".repeat(1_000_000) };
    expect((await page.request.post(`${url}/articles`, { data })).status()).toBe(201);
    const file = { data: Buffer.alloc(33 * 1024 * 1024, "file"), headers: { "if-none-match": "*" } };
    expect((await page.request.put(`${url}/files/large.bin`, file)).status()).toBe(201);
    const end = await page.request.get(`${url}/files/large.bin`, { headers: { range: "bytes=-4" } });
    expect([end.status(), await end.text()]).toEqual([206, "file"]);
    await page.request.post(`${url}/documents`, { data: { title: "Small" } });
    await page.goto(`${url}/edit/documents/1`);
    await saveInEditor(page, "over TLS", 2);
    await page.getByRole("button", { name: "Write together" }).click();
    await expect(page.getByRole("button", { name: "Save", exact: true })).toBeHidden();
    await page.getByRole("textbox", { name: "Body" }).fill("typed live");
    const saved = async () => (await page.request.get(`${url}/documents/1`)).json();
    await expect.poll(saved).toMatchObject({ body: "typed live" });
  });
});
