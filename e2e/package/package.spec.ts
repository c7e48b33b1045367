import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { root } from "../support/processes";

const program = `
import { ConflictError, createClient, type Item } from "keepboth/client";

const { documents } = createClient({ url: process.argv[2] });
const first: Item = await documents.create({ title: "From the package" });
await documents.update(first.id, ({ body }) => ({ body: body + "Hello" }));
// @ts-expect-error: the types are real, and not \`any\`.
void (() => documents.create({ title: first.version }));
await documents.save(first, {}).catch((error) => console.log(error instanceof ConflictError && error.current.body));
`;

/** Packs this checkout's SQLite as a prebuilt binary, where better-sqlite3's install script looks before it downloads. */
function offerCompiledSqlite(folder) {
  const installed = join(root, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const { platform, arch, versions, report } = process;
  const libc = platform === "linux" && !report.getReport().header.glibcVersionRuntime ? "musl" : "";
  const archive = join(
    folder,
    `better-sqlite3-v${version}-node-v${versions.modules}-${platform}${libc}-${arch}.tar.gz`,
  );
  execFileSync("tar", ["-czf", archive, "-C", installed, "build/Release/better_sqlite3.node"]);
  return { overrides: { "better-sqlite3": version }, env: { npm_config_better_sqlite3_local_prebuilds: folder } };
}

test("the tarball installs into an empty folder, and gives the server and the client", async ({ workspace, page }) => {
  // The dependencies may have to be downloaded.
  test.setTimeout(10 * 60_000);
  const { folder } = workspace;
  const run = (command, args, cwd = folder, env = {}) =>
    execFileSync(command, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" });

  const [{ filename, files }] = JSON.parse(run("npm", ["pack", "--json", "--pack-destination", folder], root));
  const paths = files.map(({ path }) => path);
  expect([...new Set(paths.map((path) => path.split("/")[0]))].sort()).toEqual([
    ".next",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "dist-client",
    "docs",
    "next.config.mjs",
    "package.json",
    "public",
  ]);
  expect(
    paths.filter((path) => /(^|\/)(cache|dev|trace|testing|\.env.*)(\/|$)|\.(test|spec)\.|\.(db|map)$/.test(path)),
  ).toEqual([]);

  const { overrides, env } = offerCompiledSqlite(folder);
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ type: "module", allowScripts: { "better-sqlite3": true }, overrides }),
  );
  run("npm", ["install", "--no-audit", "--no-fund", `./${filename}`], folder, env);
  expect(readdirSync(join(folder, "node_modules/better-sqlite3/build")), "SQLite is not compiled").toEqual(["Release"]);
  const { url, api } = await workspace.serve({ DATA_DIR: "" }, join(folder, "node_modules/.bin/keepboth"));
  expect(existsSync(join(folder, "data/keepboth.db"))).toBe(true);

  writeFileSync(join(folder, "program.ts"), program);
  const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(process.execPath, [tsc, ...strictly, "--typeRoots", join(root, "node_modules/@types"), "program.ts"]);
  expect(run(process.execPath, ["program.js", url])).toBe("Hello\n");
  expect((await api.get("/search?q=hello")).body.items).toMatchObject([{ id: 1 }]);
  const client = readFileSync(join(folder, "node_modules/keepboth/dist-client/index.js"), "utf8");
  expect(client.match(/(?<= from ")[^"]+(?=";)/g)).toEqual(["eventsource-parser"]);

  await page.goto(`${url}/edit/documents/1`);
  await page.getByRole("textbox", { name: "Body" }).fill("Edited in the browser");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved as version 3")).toBeVisible();

  const { path } = await api.create("articles", {
    body: "$x$\n\n```js\nlet a\n```\n\n```mermaid\ngraph LR; a-->b\n```",
  });
  await api.put(`${path}/publication`, { version: 1 });
  for (const address of [`/read${path}`, "/p/1"]) {
    await page.goto(url + address);
    await expect(page.locator(".hljs-keyword, .diagram > svg")).toHaveCount(2);
    await expect(page.locator(".katex-mathml")).toHaveCSS("position", "absolute");
  }
});
