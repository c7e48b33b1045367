import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/files";
import { expect, test } from "../support/fixtures";

const notes = {
  "notes/Plain.md": "Plain text.\n",
  "notes/Café déjà vu.md": "Crème brûlée.\n".repeat(5000),
  "notes/深い/日本語 🎉.md": "今日は雨です。\n",
  "notes/Empty.md": "",
};

const run = (cwd, command, env = {}) =>
  execFileSync("sh", ["-c", command], { cwd, env: { PATH: process.env.PATH, LC_ALL: "C.UTF-8", ...env } });

for (const [name, command] of Object.entries({
  zip: "zip -qr notes.zip notes",
  "zip, streamed through a pipe": "zip -qr - notes | cat > notes.zip",
  "zip, as Zip64": "zip -qr -fz notes.zip notes",
  "zip, stored": "zip -qr -0 notes.zip notes",
  "zip, stored and streamed": "zip -qr -0 - notes | cat > notes.zip",
  "7-Zip": "7z a -tzip notes.zip notes",
  "7-Zip, stored": "7z a -tzip -mx=0 notes.zip notes",
  "7-Zip, at its strongest": "7z a -tzip -mx=9 -mcu=on notes.zip notes",
  "7-Zip, with Deflate64": "7z a -tzip -mm=Deflate64 notes.zip notes",
})) {
  test(`a zip from ${name} is imported whole`, async ({ workspace }) => {
    writeFiles(workspace.folder, notes);
    run(workspace.folder, command);
    const { url } = await workspace.serve();
    expect(await workspace.run(["import", "notes.zip", "--quiet", "--url", url])).toMatchObject({
      code: 0,
      stdout: "4 created.\n",
    });
    const stored = (await workspace.query("select title, body from items")).map(({ title, body }) => [title, body]);
    const expected = Object.entries(notes).map(([path, body]) => [/([^/]+)\.md$/.exec(path)[1], body]);
    expect(Object.fromEntries(stored)).toEqual(Object.fromEntries(expected));
  });
}

test("a zip with a password, in parts or in another method is refused with the cause", async ({ workspace }) => {
  writeFiles(workspace.folder, { ...notes, "notes/noise.bin": crypto.getRandomValues(new Uint8Array(65_536)) });
  const { url } = await workspace.serve();
  for (const [index, [command, cause]] of [
    ["zip -qr -P secret", /password/],
    ["7z a -tzip -mem=AES256 -psecret", /password/],
    ["7z a -tzip -mm=BZip2", /method other than Deflate/],
    ["zip -qr -s 64k", /split zip/],
  ].entries()) {
    run(workspace.folder, `${command} ${index}.zip notes`);
    const result = await workspace.run(["import", `${index}.zip`, "--url", url]);
    expect(result, `${command}`).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  }
});

for (const [tool, unpack, pack] of [
  ["unzip", "unzip -q export.zip -d out", "zip -qr ../edited.zip ."],
  ["7-Zip", "7z x -oout export.zip", "7z a -tzip ../edited.zip ."],
]) {
  test(`${tool} opens an export, and the edited files come back in its zip`, async ({ workspace }) => {
    const { url, client } = await workspace.serve({ TZ: "Asia/Tokyo" });
    const { id, updated_at } = await client.documents.create({
      title: "Café 日本語 🎉",
      folder: "notes",
      body: "Old words.\n",
    });
    const picture = randomBytes(2e6);
    await client.files.put("picture.png", picture);
    await workspace.run(["export", "export.zip", "--url", url]);
    run(workspace.folder, unpack, { TZ: "America/Lima" });
    expect(readFileSync(join(workspace.folder, "out/picture.png")).equals(picture)).toBe(true);
    const folder = join(workspace.folder, "out/notes");
    expect(readdirSync(folder)).toEqual(["Café 日本語 🎉.md"]);
    const file = join(folder, readdirSync(folder)[0]);
    expect(readFileSync(file, "utf8")).toBe(await client.documents.export(id));
    expect(Math.abs(statSync(file).mtimeMs - Date.parse(updated_at))).toBeLessThan(2000);

    writeFileSync(file, readFileSync(file, "utf8").replace("Old", "New"));
    run(join(workspace.folder, "out"), pack);
    expect((await workspace.run(["import", "edited.zip", "--quiet", "--url", url])).stdout).toBe(
      "1 updated, 1 unchanged.\n",
    );
    await workspace.run(["import", "export.zip", "--url", url]);
    expect((await client.documents.get(id)).body).toBe("New words.\n");
  });
}
