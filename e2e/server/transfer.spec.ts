import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { unzipSync } from "fflate";
import {
  anyBody,
  anyTitle,
  awkwardBodies,
  awkwardTitles,
  zipOf,
  zipWithRawName,
} from "../../lib/transfer/testing/samples";
import { writeFiles } from "../support/files";
import { expect, test } from "../support/fixtures";
import { freePort } from "../support/processes";

const stored = (workspace, collection = "documents") =>
  workspace.query(
    `select title, body, visibility, created_at, updated_at, path from items join paths on item_key = key
    where collection = '${collection}' and until_seq is null order by id`,
  );

const storedFiles = (workspace) =>
  workspace.query(
    `select path, hash, modified_at, title, visibility from files join paths on file_key = files.key
    left join items on items.key = files.item_key order by path`,
  );

const numbered = (count) => Array.from({ length: count }, (_, i) => `Note ${i + 1}`);
const notes = (titles) => Object.fromEntries(titles.map((title) => [`in/${title}.md`, "Text"]));

/** A proxy on loopback. `meddle` may change an answer, or give its own without calling `forward`. */
async function proxyTo({ api }, meddle) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const forward = () => api.send(request.method, request.url, body, { ...request.headers });
    const { status, headers = {}, bytes } = await meddle({ path: request.url, body: body.toString(), forward });
    response.writeHead(status, { "content-type": headers["content-type"] ?? "text/html" }).end(bytes);
  }).listen(0, "127.0.0.1");
  await once(server.unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("export, then import into an empty workspace, gives the same items and files", async ({
  workspace,
  newWorkspace,
}) => {
  const { client, port } = await workspace.serve();
  const texts = awkwardTitles.flatMap((title, i) =>
    awkwardBodies.filter((_, j) => title === "Same" || (i + j) % 3 === 0).map((body) => ({ title, body })),
  );
  texts.push(...fc.sample(fc.record({ title: anyTitle, body: anyBody }), { seed: 1, numRuns: 180 }));
  texts.push({ title: "Largest", body: "x".repeat(5 * 2 ** 20) });
  const paths = ["a/What?.md", "a/What_.md", "A/other", ".github/con.txt", "a./picture.png", `${"語".repeat(200)}.md`];
  texts.push(...paths.map((path) => ({ title: "Placed", path, created_at: "1999-12-31T23:59:59.999Z" })));
  const [secret, open] = await client.batch(
    texts.map((text, i) => ({
      op: "create",
      collection: i % 5 ? "documents" : "articles",
      visibility: i % 7 ? "team" : "private",
      // Apart, since a team item may take the name of a private one.
      folder: i % 7 || "path" in text ? undefined : "own",
      ...text,
    })),
  );
  for (const [path, item] of [
    ["a/raw.md"],
    ["secret:1.png", secret],
    ["b/.open.png", open],
    ["Thumbs.db"],
    ["x.zip"],
  ]) {
    await client.files.put(path, zipOf({ "in.md": path }), { item, modifiedAt: "2001-02-03T04:05:06.789Z" });
  }
  await client.files.put("large.bin", randomBytes(3e6));
  const env = { PORT: String(port) };
  const unchanged = `${texts.length + 6} unchanged.\n`;
  const exported = await workspace.run(["export", "all.zip"], env);
  expect(exported.stdout).toBe(`Exported ${texts.length} items and 6 files to all.zip.\n`);
  expect((await workspace.run(["import", "all.zip", "--quiet"], env)).stdout).toBe(unchanged);

  const empty = await newWorkspace();
  try {
    const { url } = await empty.serve();
    expect(await workspace.run(["import", "all.zip", "--url", url])).toMatchObject({ code: 0, stderr: "" });
    expect(await stored(empty)).toEqual(await stored(workspace));
    expect(await stored(empty, "articles")).toEqual(await stored(workspace, "articles"));
    expect(await storedFiles(empty)).toEqual(await storedFiles(workspace));
    writeFiles(join(workspace.folder, "unpacked"), unzipSync(readFileSync(join(workspace.folder, "all.zip"))));
    expect((await workspace.run(["import", "unpacked", "--quiet", "--url", url])).stdout).toBe(unchanged);
  } finally {
    await empty.destroy();
  }
});

test("a folder is imported in order, and what is left out is named", async ({ workspace }) => {
  const { url } = await workspace.serve();
  writeFiles(workspace.folder, {
    ...notes(numbered(1050)),
    "in/Latin.md": Buffer.from("Café", "latin1"),
    "in/sub/marked.MD": "\ufeff---\r\ntitle: Marked\r\n---\r\n",
    "in/sub/\x1b[2J.png": "",
    "in/.git/HEAD.md": "",
  });
  symlinkSync("..", join(workspace.folder, "in/sub/loop"));
  const { code, stdout, stderr } = await workspace.run(["import", "in/", "--url", url]);
  expect(code).toBe(1);
  expect(stderr).toContain("Importing: 1,001 of 1,053 files\n");
  expect(stderr).toMatch(/not valid UTF-8.*\n {2}in\/Latin\.md\n/);
  for (const text of [
    "in/.git\n",
    "in/sub/loop\n",
    "in/sub/\ufffd[2J.png → in/sub/_[2J.png",
    '  in/sub/marked.MD  "Marked"\n',
    "1,052 created, 2 skipped, 1 not imported.",
  ]) {
    expect(stdout).toContain(text);
  }
  expect((await stored(workspace)).map(({ title }) => title)).toEqual([...numbered(1050), "Marked"]);
});

test("the command takes a folder to land in, and asks for the encoding of a zip's names", async ({ workspace }) => {
  const { url } = await workspace.serve();
  writeFiles(workspace.folder, { "a.zip": zipWithRawName([0x95, 0x5c]) });
  const run = (...args) => workspace.run(["import", "a.zip", "--url", url, ...args]);
  const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
  expect(await run()).toMatchObject(refusal("Name their encoding with --encoding"));
  expect(await run("--encoding", "klingon")).toMatchObject(refusal("not a known encoding"));
  expect(await run("--to", "../up")).toMatchObject(refusal("Nothing can be imported into that folder"));
  expect(await stored(workspace)).toEqual([]);
  const done = await run("--encoding", "Shift_JIS", "--to", "/old/notes/");
  expect(done).toMatchObject({ code: 0, stdout: 'Created:\n  old/notes/表.md  "表"\n1 created.\n' });
});

test("a file that a proxy refuses does not stop its batch", async ({ workspace }) => {
  const url = await proxyTo(await workspace.serve(), ({ body, forward }) =>
    body.includes("Note 7") ? { status: 413 } : forward(),
  );
  writeFiles(workspace.folder, notes(numbered(9)));
  const { stdout, stderr } = await workspace.run(["import", "in", "--quiet", "--url", url]);
  expect([stdout, stderr]).toEqual(["8 created, 1 not imported.\n", expect.stringMatching(/too large.\n.*Note 7/)]);
  expect(await stored(workspace)).toHaveLength(8);
});

test("a batch whose answer is lost is not made twice", async ({ workspace }) => {
  let batches = 0;
  const url = await proxyTo(await workspace.serve(), async ({ path, forward }) => {
    const answer = await forward();
    return path === "/batch" && ++batches === 1 ? { status: 502 } : answer;
  });
  writeFiles(workspace.folder, notes(numbered(3)));
  expect((await workspace.run(["import", "in", "--quiet", "--url", url])).stdout).toBe("3 created.\n");
  expect([batches, (await stored(workspace)).length]).toEqual([2, 3]);
});

test("export replaces a file only when told to, and never with part of an archive", async ({ workspace }) => {
  const server = await workspace.serve();
  await server.api.create();
  const cutting = await proxyTo(server, async ({ path, forward }) => {
    const answer = await forward();
    return path === "/export" ? { ...answer, bytes: answer.bytes.subarray(0, 100) } : answer;
  });
  writeFiles(workspace.folder, { "old.zip": "Old" });
  const run = (...args) => workspace.run(["export", "old.zip", "--url", ...args]);
  const content = () => readFileSync(join(workspace.folder, "old.zip"), "latin1");
  expect(await run(server.url)).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  expect(await run(cutting, "--force")).toMatchObject({ code: 1, stderr: expect.stringContaining("ended early") });
  expect([content(), readdirSync(workspace.folder).sort()]).toEqual(["Old", ["data", "old.zip"]]);
  expect((await run(server.url, "--force")).code).toBe(0);
  expect(content()).toMatch(/^PK/);
});

test("a missing path, server, token or right is explained", async ({ workspace }) => {
  const { email } = await workspace.addUser("Admin", "admin");
  const { url } = await workspace.serve();
  writeFiles(workspace.folder, { "a.md": "Text" });
  const run = (KEEPBOTH_TOKEN, path = "a.md", at = url) =>
    workspace.run(["import", path, "--quiet", "--url", at], { KEEPBOTH_TOKEN });
  const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
  expect(await run("", "b.md")).toMatchObject(refusal("Could not open b.md: no such file"));
  expect(await run("", "a.md", `http://127.0.0.1:${await freePort()}`)).toMatchObject(refusal("Could not reach"));
  expect(await run("")).toMatchObject(refusal("needs a token"));
  expect(await run("wrong")).toMatchObject(refusal("did not accept"));
  expect(await run(await workspace.createToken(email, "--read-only"))).toMatchObject(refusal("read-only"));
  expect(await stored(workspace)).toEqual([]);
  expect(await run(await workspace.createToken(email))).toMatchObject({ code: 0, stdout: "1 created.\n" });
});
