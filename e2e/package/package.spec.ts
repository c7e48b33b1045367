import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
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

test("the tarball installs into an empty folder, and gives the server and the client", async ({ workspace, page }) => {
  // SQLite may have to be compiled.
  test.setTimeout(20 * 60_000);
  const { folder } = workspace;
  const run = (command, args, cwd = folder) => execFileSync(command, args, { cwd, encoding: "utf8" });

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

  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ type: "module", allowScripts: { "better-sqlite3": true } }),
  );
  run("npm", ["install", "--no-audit", "--no-fund", `./${filename}`]);
  const { url } = await workspace.serve({ DATA_DIR: "" }, join(folder, "node_modules/.bin/keepboth"));
  expect(existsSync(join(folder, "data/keepboth.db"))).toBe(true);

  writeFileSync(join(folder, "program.ts"), program);
  const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(process.execPath, [tsc, ...strictly, "--typeRoots", join(root, "node_modules/@types"), "program.ts"]);
  expect(run(process.execPath, ["program.js", url])).toBe("Hello\n");
  const client = readFileSync(join(folder, "node_modules/keepboth/dist-client/index.js"), "utf8");
  expect(client.match(/(?<= from ")[^"]+(?=";)/g)).toEqual(["eventsource-parser"]);

  await page.goto(`${url}/edit/documents/1`);
  await page.getByRole("textbox", { name: "Body" }).fill("Edited in the browser");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Saved as version 3")).toBeVisible();
});
